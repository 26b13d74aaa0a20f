"""New puzzles.

Easy ones are dug on request, except on a device. Digging for another level succeeds
only now and then, so those come from a bank, in disguise.
`python -m training.sudoku_bank` rebuilds the bank.
"""

from functools import cache
from pathlib import Path
from random import Random

from games.rules.sudoku.grading import EASY_GIVENS, tier_needed
from games.rules.sudoku.grid import CELLS, DIGITS, EMPTY, givens, put
from games.rules.sudoku.search import solutions
from games.rules.sudoku.techniques import SINGLES

BANK = Path(__file__).with_name("bank.txt")
BANKED = ("medium", "hard", "expert")
STOCK_SIZE = 40


def new_puzzle(level: str, rng: Random) -> str:
    return disguise(rng.choice(bank(level)), rng) if level in BANKED else dig(rng, easy=True)


@cache
def bank(level: str) -> list[str]:
    lines = (line.split() for line in BANK.read_text(encoding="ascii").splitlines())
    return [puzzle for its_level, puzzle in lines if its_level == level]


def stock(level: str) -> list[str]:
    """The puzzles that devices carry. Games that are not sent yet rely on these staying so."""
    return bank(level)[:STOCK_SIZE]


def dig(rng: Random, easy: bool = False) -> str:
    """Empty opposite cells of a random solution while the puzzle keeps just one."""
    puzzle = solutions(EMPTY * 81, 1, rng)[0]
    for cell in rng.sample(range(41), 41):
        thinner = put(put(puzzle, cell, EMPTY), 80 - cell, EMPTY)
        if easy and givens(thinner) < EASY_GIVENS:
            break
        # Singles fill a grid only if it has one solution.
        if tier_needed(thinner, SINGLES) == SINGLES if easy else len(solutions(thinner)) == 1:
            puzzle = thinner
    return puzzle


def disguise(puzzle: str, rng: Random) -> str:
    """The same logic and the same half-turn symmetry, with other digits in other places."""
    rows, columns = _line_order(rng), _line_order(rng)
    down, across = rng.choice(((9, 1), (1, 9)))
    moved = "".join(puzzle[rows[cell // 9] * down + columns[cell % 9] * across] for cell in CELLS)
    return moved.translate(str.maketrans(DIGITS, "".join(rng.sample(DIGITS, 9))))


def _line_order(rng: Random) -> list[int]:
    half = [*rng.sample(rng.choice(((0, 1, 2), (6, 7, 8))), 3), rng.choice((3, 5))]
    return [*half, 4, *(8 - line for line in reversed(half))]
