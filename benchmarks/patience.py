"""Hints and winnable deals of Klondike and Spider: `python -m benchmarks.patience [--games N]`."""

import argparse
import statistics
import time
from collections.abc import Sequence
from random import Random

from benchmarks.confidence import share
from games.engine import registry
from games.engine.dealing import chance_entry
from games.engine.match import Match
from games.engine.options import Options
from games.rules.klondike.solver import solve


def timings(seconds: Sequence[float]) -> str:
    ordered = sorted(second * 1000 for second in seconds)
    return (
        f"median {statistics.median(ordered):.1f} ms, "
        f"p99 {ordered[len(ordered) * 99 // 100]:.0f} ms, worst {ordered[-1]:.0f} ms"
    )


def dealt(name: str, options: Options, number: int) -> Match:
    match = Match.begin(registry.find(name), 1, options)
    return match.after(chance_entry(match, f"{name} {number}"))[0]


def follow_hints(name: str, options: Options, games: int) -> str:
    wins, circles, seconds = 0, 0, []
    for number in range(games):
        match, seen = dealt(name, options, number), set()
        while not match.over:
            view, legal = match.view(0), match.legal(0)
            began = time.process_time()
            move = match.game.hint(view, legal, Random(0))["move"]
            seconds.append(time.process_time() - began)
            position = repr(view | {"moves": 0})
            circles += position in seen
            if move is None or position in seen:
                break
            seen.add(position)
            match, _ = match.after({"seat": 0, "move": move})
        wins += match.over
    return f"hints win {share(wins, games)}, {circles} circles; CPU a hint: {timings(seconds)}"


def winnable_deals(draw: int, games: int) -> str:
    wins, seconds = 0, []
    for number in range(games):
        began = time.process_time()
        match = dealt("klondike", {"draw": draw, "winnable": True}, number)
        seconds.append(time.process_time() - began)
        for move in solve(match.state) or ():
            match, _ = match.after({"seat": 0, "move": move})
        wins += match.over
    return f"{wins} of {games} won through the rules; CPU a deal: {timings(seconds)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="games for each line")
    games = parser.parse_args().games
    for draw in (1, 3):
        print(f"klondike, draw {draw}:", follow_hints("klondike", {"draw": draw}, games))
        print(f"klondike, draw {draw}, winnable:", winnable_deals(draw, games))
    for suits in (1, 2, 4):
        print(f"spider, suits {suits}:", follow_hints("spider", {"suits": suits}, games))


if __name__ == "__main__":
    main()
