"""Solving as a person would, and the techniques that this takes."""

from collections.abc import Iterator

from games.rules.sudoku.grid import EMPTY, PEERS
from games.rules.sudoku.techniques import (
    ADVANCED,
    SINGLES,
    TECHNIQUES,
    Candidates,
    Deduction,
    Technique,
    candidates_of,
)

EASY_GIVENS = 38
Step = tuple[Technique, Deduction]


def steps(grid: str, highest: int = ADVANCED) -> Iterator[Step]:
    """The simplest deduction, again and again, until none is left."""
    marks = candidates_of(grid)
    allowed = [technique for technique in TECHNIQUES if technique.tier <= highest]
    while step := next(((t, found) for t in allowed for found in t.find(marks)), None):
        yield step
        apply(marks, step[1])


def apply(marks: Candidates, deduction: Deduction) -> None:
    for cell, digit in deduction.eliminations:
        marks[cell].discard(digit)
    if not deduction.eliminations:
        marks[deduction.cells[0]].clear()
        for peer in PEERS[deduction.cells[0]]:
            marks[peer].discard(deduction.digits[0])


def tier_needed(puzzle: str, highest: int = ADVANCED) -> int | None:
    """None if techniques up to `highest` do not fill the grid."""
    tiers = [technique.tier for technique, _ in steps(puzzle, highest)]
    return max(tiers, default=SINGLES) if tiers.count(SINGLES) == puzzle.count(EMPTY) else None
