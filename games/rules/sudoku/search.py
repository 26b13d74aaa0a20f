"""Solving by search, as an exact cover.

A choice is a digit in a cell, bit `9 * cell + digit - 1`. A need is a set of choices of
which exactly one must be made: a cell needs a digit, and a unit needs each digit.
"""

from collections.abc import Iterator
from itertools import islice
from random import Random

from games.rules.sudoku.grid import CELLS, DIGITS, EMPTY, PEERS, UNITS, conflicts, put

MOST_STEPS = 40_000
NEEDS = [0x1FF << 9 * cell for cell in CELLS] + [
    sum(1 << 9 * cell + digit for cell in unit) for unit in UNITS for digit in range(9)
]
RULED_OUT = [
    0x1FF << 9 * cell | sum(1 << 9 * peer + digit for peer in PEERS[cell])
    for cell in CELLS
    for digit in range(9)
]


class TooLongError(Exception):
    """The search spent its budget."""


def solutions(grid: str, most: int = 2, rng: Random | None = None) -> list[str]:
    """Up to `most` solutions; with `rng`, random ones."""
    if conflicts(grid):
        return []
    steps = 0

    def extend(grid: str, choices: int, needs: list[int]) -> Iterator[str]:
        nonlocal steps
        if (steps := steps + 1) > MOST_STEPS:
            raise TooLongError
        if not needs:
            yield grid
            return
        ways = _scarcest(choices, needs)
        if rng:
            rng.shuffle(ways)
        for way in ways:
            bit, filled = 1 << way, put(grid, way // 9, DIGITS[way % 9])
            yield from extend(filled, choices & ~RULED_OUT[way], [n for n in needs if not n & bit])

    choices, made = (1 << 729) - 1, 0
    for cell, mark in enumerate(grid):
        if mark != EMPTY:
            way = 9 * cell + DIGITS.index(mark)
            choices &= ~RULED_OUT[way]
            made |= 1 << way
    return list(islice(extend(grid, choices, [need for need in NEEDS if not need & made]), most))


def _scarcest(choices: int, needs: list[int]) -> list[int]:
    """The choices left to the need that has the fewest."""
    best, fewest = 0, 10
    for need in needs:
        if (count := (need & choices).bit_count()) < fewest:
            best, fewest = need & choices, count
            if count <= 1:
                break
    ways = []
    while best:
        ways.append(best.bit_length() - 1)
        best ^= 1 << ways[-1]
    return ways
