"""Chooses Kon's party preset, and checks that the bots and the review know when a game ends.

python -m benchmarks.kon_party [--games 150] [presets] [chances] [last]
"""

import argparse
import itertools
from collections.abc import Iterator, Sequence
from copy import deepcopy
from random import Random
from statistics import fmean

from benchmarks import confidence
from games.engine.cards import DECK_36
from games.engine.options import Options, complete
from games.engine.selfplay import Policy
from games.rules.kon import GAME, ending, rounds
from games.rules.kon.expert.judge import share_of_victory
from games.rules.kon.game import PARTY
from games.rules.kon.state import KonState, ante

SEATS = 6
MOVE_SECONDS = 4.5
"""An assumption: a person's move with its animation."""


def bot(level: str, knows_the_end: bool = True) -> Policy:
    blind = {} if knows_the_end else {"rounds": 0}
    return lambda view, legal, rng: GAME.choose(
        level, view | {"options": view["options"] | blind}, legal, rng
    )


def play_round(state: KonState, players: Sequence[Policy], rng: Random) -> int:
    """Deal and play one round, and count its moves."""
    GAME.deal(state, " ".join(rng.sample(DECK_36, len(DECK_36))))
    moves = 0
    while (seat := state["turn"]) is not None:
        if state["awaited"]:
            GAME.deal(state, " ".join(rng.sample(state["discard"], len(state["discard"]))))
        else:
            view, legal = GAME.view(state, seat), GAME.moves(state, seat)
            GAME.play(state, seat, players[seat](view, legal, rng))
            moves += 1
    return moves


def games_of(options: Options, seats: int, games: int) -> Iterator[tuple[list[list[int]], int]]:
    """Games among medium bots: the stacks after each number of rounds, and the moves made."""
    for game in range(games):
        state, rng = GAME.start(seats, complete(GAME.options, options)), Random(f"party {game}")
        stacks, moves = [list(state["chips"])], 0
        while not rounds.is_over(state):
            moves += play_round(state, [bot("medium")] * seats, rng)
            stacks.append(list(state["chips"]))
        yield stacks, moves


def in_the_running(chips: list[int], left: int, options: Options) -> int:
    """How many would finish first by taking the remaining pots, with no topple and no 21."""
    owed = sum(ante(options["rounds"] - back, options) for back in range(left))
    after = [max(stack - owed, 0) for stack in chips]
    pots = sum(chips) - sum(after)
    return sum(stack + pots >= max(after) for stack in after)


def presets(games: int) -> None:
    print("rounds chips every | minutes | of six in the running with 2, 1 left | broke | comebacks")
    for limit, chips, every in itertools.product((6, 8), (6, 10, 20), (1, 2)):
        options = {"rounds": limit, "chips": chips, "ante_every": every}
        played = list(games_of(options, SEATS, games))
        seconds = fmean(moves for _, moves in played) * MOVE_SECONDS + limit * GAME.round_pause
        running = [
            fmean(in_the_running(stacks[-1 - left], left, options) for stacks, _ in played)
            for left in (2, 1)
        ]
        broke = fmean(stacks[-2].count(0) for stacks, _ in played)
        turned = fmean(s[-2][s[-1].index(max(s[-1]))] < max(s[-2]) for s, _ in played)
        print(
            f"{limit:6} {chips:5} {every:5} | {seconds / 60:7.1f} | "
            f"{running[0]:.1f} {running[1]:.1f} | {broke:.1f} | {turned:.0%}",
            flush=True,
        )


def chances(games: int) -> None:
    """What `ending.chances` says between rounds, against how the party games ended."""
    forecasts = [
        pair
        for seats in (2, 4, SEATS)
        for stacks, _moves in games_of(PARTY, seats, games)
        for played in range(1, len(stacks) - 1)
        for pair in zip(
            ending.chances(stacks[played], played, PARTY),
            ending.chances(stacks[-1], PARTY["rounds"], PARTY),
            strict=True,
        )
    ]
    for low, high in itertools.pairwise((0, 0.1, 0.2, 0.4, 0.6, 0.8, 1.01)):
        if band := [pair for pair in forecasts if low <= pair[0] < high]:
            said, won = map(fmean, zip(*band, strict=True))
            print(f"said {said:.0%}, won {won:.0%} of {len(band)}")


def last(games: int) -> None:
    """The last round of four, from close stacks, is played twice on one deal: by a bot that knows
    that it is the last, and by the same bot told nothing."""
    options = complete(GAME.options, {"rounds": 4})
    for level in ("medium", "hard", "expert"):
        gains = []
        for game in range(4 * games):
            opening, rng, shares = GAME.start(4, options), Random(f"last {game}"), []
            opening["round"], opening["first"] = 3, game % 4
            opening["chips"] = [5, *(rng.randint(3, 11) for _ in range(3))]
            for knows in (True, False):
                state = deepcopy(opening)
                play_round(state, [bot(level, knows), *[bot("medium")] * 3], Random(game))
                shares.append(share_of_victory(rounds.standings(state), 0))
            gains.append(100 * (shares[0] - shares[1]))
        print("{}: {:+.1f} ± {:.1f} wins in 100".format(level, *confidence.mean(gains)), flush=True)


def main() -> None:
    parts = {"presets": presets, "chances": chances, "last": last}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts), help=", ".join(parts))
    parser.add_argument("--games", type=int, default=150)
    given = parser.parse_args()
    for part in given.parts:
        parts[part](given.games)


if __name__ == "__main__":
    main()
