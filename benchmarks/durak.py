"""Strength and speed of the Durak bots: `python -m benchmarks.durak [--games N]`."""

import argparse
import time
from collections.abc import Sequence
from random import Random

from benchmarks.confidence import share
from games.engine.game import View
from games.engine.match import Match
from games.engine.selfplay import Policy, play_out
from games.rules.durak import GAME
from games.rules.durak.bots import cost


def lowest_first(view: View, legal: Sequence[str], rng: Random) -> str:
    """Play the lowest card that can be played, trumps last; take or pass only without one."""
    plays = [move for move in legal if move.startswith("beat") or move.count(" ") == 1]
    return min(plays, key=lambda move: cost(move[-2:], view["trump"]), default=legal[-1])


def lowest_keeping_trumps(view: View, legal: Sequence[str], rng: Random) -> str:
    """The same, but never throwing in a trump while the deck lasts."""
    move = lowest_first(view, legal, rng)
    return "pass" if "pass" in legal and view["deck"] and move[-1] == view["trump"] else move


RIVALS: dict[str, Policy] = {"lowest": lowest_first, "lowest+trumps": lowest_keeping_trumps}
PAIRINGS = (
    ("hard", "lowest", "podkidnoy", 2),
    ("hard", "lowest+trumps", "podkidnoy", 2),
    ("hard", "medium", "podkidnoy", 2),
    ("medium", "easy", "podkidnoy", 2),
    ("hard", "lowest", "perevodnoy", 2),
    ("hard", "medium", "perevodnoy", 2),
    ("medium", "easy", "perevodnoy", 2),
    ("hard", "medium", "podkidnoy", 4),
)


def contest(bot: str, rival: str, variant: str, seats: int, games: int) -> str:
    """How often the bot finishes before the seat across the table, ties left out."""
    seconds: list[float] = []

    def timed(view: View, legal: Sequence[str], rng: Random) -> str:
        began = time.process_time()
        move = GAME.choose(bot, view, legal, rng)
        seconds.append(time.process_time() - began)
        return move

    wins = losses = 0
    for number in range(games):
        seat = number % seats
        players: list[str | Policy] = [RIVALS.get(rival, rival)] * seats
        players[seat] = timed
        opening = Match.begin(GAME, seats, {"variant": variant})
        *_, (_, match, _) = play_out(opening, players, f"durak {number}")
        places = GAME.standings(match.state)
        across = places[(seat + seats // 2) % seats]
        wins += places[seat] < across
        losses += places[seat] > across
    seconds.sort()
    return (
        f"{bot} against {rival}, {variant}, {seats} seats: {share(wins, wins + losses)}; "
        f"CPU a move: p99 {seconds[len(seconds) * 99 // 100] * 1000:.0f} ms, "
        f"worst {seconds[-1] * 1000:.0f} ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="games for each pairing")
    games = parser.parse_args().games
    for pairing in PAIRINGS:
        print(contest(*pairing, games), flush=True)


if __name__ == "__main__":
    main()
