"""Solving as a person would, and the level that this shows."""

from collections.abc import Iterator

from games.rules.sudoku.grid import EMPTY, PEERS, givens
from games.rules.sudoku.techniques import (
    ADVANCED,
    PAIRS,
    SINGLES,
    TECHNIQUES,
    Candidates,
    Deduction,
    Technique,
    candidates_of,
)

EASY_GIVENS = 38
MEDIUM_GIVENS = 30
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


def level_of(puzzle: str) -> str | None:
    tier = tier_needed(puzzle)
    if tier == SINGLES:
        return "medium" if givens(puzzle) <= MEDIUM_GIVENS else "easy"
    return None if tier is None else "hard" if tier == PAIRS else "expert"
