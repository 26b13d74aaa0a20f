"""Speed of new Sudoku puzzles and of hints: `python -m benchmarks.sudoku [--puzzles N]`."""

import argparse
import statistics
import time
from random import Random

from games.engine.match import Match
from games.engine.selfplay import chance_entry
from games.rules.sudoku import GAME
from games.rules.sudoku.game import LEVELS
from games.rules.sudoku.grading import level_of
from games.rules.sudoku.grid import givens

TARGET_MS = 300
SOLVED_BY_HINTS = 30


def slowest_hint(match: Match) -> float:
    slowest = 0.0
    while not match.over:
        began = time.perf_counter()
        move = GAME.hint(match.view(0), match.legal(0), Random(0))["move"]
        slowest = max(slowest, time.perf_counter() - began)
        match, _ = match.after({"seat": 0, "move": move})
    return slowest * 1000


def measure(level: str, count: int) -> str:
    """A new puzzle is timed by the wall clock, from picking it to its check."""
    opening, times, matches = Match.begin(GAME, 1, {"level": level}), [], []
    for number in range(count):
        began = time.perf_counter()
        matches.append(opening.after(chance_entry(opening, f"sudoku {number}"))[0])
        times.append((time.perf_counter() - began) * 1000)
    puzzles = [match.state["puzzle"] for match in matches]
    return (
        f"{level}: median {statistics.median(times):.1f} ms, worst {max(times):.0f} ms "
        f"({'within' if max(times) <= TARGET_MS else 'OVER'} {TARGET_MS} ms); "
        f"{sum(level_of(puzzle) == level for puzzle in puzzles)} of {count} at their level; "
        f"{min(map(givens, puzzles))} to {max(map(givens, puzzles))} givens; "
        f"slowest hint {max(map(slowest_hint, matches[:SOLVED_BY_HINTS])):.0f} ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--puzzles", type=int, default=300, help="puzzles at each level")
    count = parser.parse_args().puzzles
    for level in LEVELS:
        print(measure(level, count), flush=True)


if __name__ == "__main__":
    main()
