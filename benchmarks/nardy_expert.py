"""Nardy's expert against a lower level, and whether the review's luck averages zero.

    python -m benchmarks.nardy_expert [long] [short] [quick] [--pairs 50] [--rival hard]

Each set of dice is played twice, with the seats changed, and the intervals treat a pair as one
sample. As luck averages zero, the result less the luck estimates the same share more closely.
"""

import argparse
import statistics
from collections.abc import Sequence

from benchmarks.confidence import mean
from benchmarks.duel import TimedBot
from games.engine.match import Match
from games.engine.selfplay import Policy, play_out
from games.rules.nardy import GAME
from games.rules.nardy.game import VARIANTS


def played(variant: str, players: Sequence[str | Policy], seat: int, seed: str) -> list[float]:
    """Whether the seat won, and its luck."""
    before, luck = Match.begin(GAME, 2, {"variant": variant}), 0.0
    for entry, after, _events in play_out(before, players, seed):
        if shares := GAME.judge().luck(before.state, entry, after.state):
            luck += shares[seat]
        before = after
    return [before.state["score"][seat] > 0, luck]


def interval(samples: Sequence[float]) -> str:
    return "{:.1%} ± {:.1%}".format(*mean(samples))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", help="all of them by default")
    parser.add_argument("--pairs", type=int, default=50)
    parser.add_argument("--rival", choices=GAME.levels, default="hard")
    parser.add_argument("--seed", default="pairs")
    given = parser.parse_args()
    if set(given.variants) - VARIANTS.keys():
        parser.error(f"the variants are: {', '.join(VARIANTS)}")
    for variant in given.variants or VARIANTS:
        bot, wins, lucks = TimedBot(GAME, "expert"), [], []
        for number in range(given.pairs):
            seed = f"{given.seed} {variant} {number}"
            first = played(variant, [bot, given.rival], 0, seed)
            second = played(variant, [given.rival, bot], 1, seed)
            wins.append((first[0] + second[0]) / 2)
            lucks.append((first[1] + second[1]) / 2)
        earned = [won - luck for won, luck in zip(wins, lucks, strict=True)]
        print(
            f"{variant}, {2 * given.pairs} games against {given.rival}: won {interval(wins)},",
            f"luck {interval(lucks)},",
            f"won less luck {interval(earned)};",
            f"CPU a move: median {statistics.median(bot.seconds):.3f} s,",
            f"worst {max(bot.seconds):.3f} s",
            flush=True,
        )


if __name__ == "__main__":
    main()
