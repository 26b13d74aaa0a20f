"""The shipped puzzles against fresh deals of their hidden cards: `python -m benchmarks.puzzles`.

A puzzle is kept when its play-outs look sure, so some will have been kept by luck.
"""

import argparse
from pathlib import Path
from random import Random
from statistics import fmean

import orjson

from benchmarks.confidence import share
from games.engine.game import Json
from games.rules.kon.coach import solving
from games.rules.kon.coach.playouts import PlayOuts, imagine
from games.rules.kon.expert.table import action_of

SHIPPED = Path(__file__).resolve().parents[1] / "coach" / "puzzles.jsonl"


def lead(puzzle: Json, deals: int, rng: Random) -> float:
    """The answer's winning chance, less that of the best other move."""
    view, trial = puzzle["view"], PlayOuts(puzzle["view"], rng)
    states = [imagine(view, rng) for _deal in range(deals)]
    moves = {action_of(move): move for move in solving.legal(view)}
    chances = {
        action: fmean(trial.chance(state, move) for state in states)
        for action, move in moves.items()
    }
    return chances.pop(action_of(puzzle["best"])) - max(chances.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--puzzles", type=int, default=60)
    parser.add_argument("--deals", type=int, default=100)
    asked, rng = parser.parse_args(), Random(0)
    lines = rng.sample(SHIPPED.read_bytes().splitlines(), asked.puzzles)
    leads = [lead(orjson.loads(line), asked.deals, rng) for line in lines]
    print(f"The answer came first: {share(sum(ahead > 0 for ahead in leads), len(leads))}")
    print(f"Its lead: {fmean(leads):.3f} on average, {min(leads):.3f} at least")


if __name__ == "__main__":
    main()
