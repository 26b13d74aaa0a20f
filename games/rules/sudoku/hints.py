"""The next digit, with the reasoning that leads to it."""

from collections.abc import Sequence

from games.engine.game import Json
from games.rules.sudoku import grading
from games.rules.sudoku.grid import CELLS, EMPTY, UNITS, address
from games.rules.sudoku.search import solutions
from games.rules.sudoku.techniques import SINGLES, TECHNIQUES, Deduction, candidates_of

UNIT_KINDS = ("box", "row", "column")


def hint(puzzle: str, grid: str) -> Json:
    solution = solutions(puzzle, 1)[0]
    if wrong := [cell for cell in CELLS if grid[cell] not in (EMPTY, solution[cell])]:
        mistake = _told("wrong_digit", Deduction(wrong[:1], grid[wrong[0]]))
        return {"move": f"clear {address(wrong[0])}", **mistake, "steps": [mistake]}
    if chain := _chain(grid):
        chain = _pruned(grid, chain)
        cell = chain[-1][1].cells[0]
        steps = [_told(technique.key, deduction) for technique, deduction in chain]
        hardest = steps[chain.index(max(chain, key=lambda step: TECHNIQUES.index(step[0])))]
    else:
        # Only a puzzle from somebody's record can be beyond the techniques.
        marks = candidates_of(grid)
        cell = min((cell for cell in CELLS if marks[cell]), key=lambda cell: len(marks[cell]))
        steps = [hardest := _told("trial", Deduction([cell], solution[cell]))]
    return {"move": f"set {address(cell)} {solution[cell]}", **hardest, "steps": steps}


def _chain(grid: str) -> list[grading.Step]:
    """Eliminations, if any are needed, and then a single."""
    chain = []
    for step in grading.steps(grid):
        chain.append(step)
        if step[0].tier == SINGLES:
            return chain
    return []


def _pruned(grid: str, chain: list[grading.Step]) -> list[grading.Step]:
    """Without the eliminations that were found on the way but do not lead to the single."""
    for index in reversed(range(len(chain) - 1)):
        if shorter := _replayed(grid, chain[:index] + chain[index + 1 :]):
            chain = shorter
    return chain


def _replayed(grid: str, chain: Sequence[grading.Step]) -> list[grading.Step] | None:
    marks, replayed = candidates_of(grid), []
    for technique, wanted in chain:
        pattern = (wanted.cells, wanted.digits, wanted.units)
        alike = (d for d in technique.find(marks) if (d.cells, d.digits, d.units) == pattern)
        if (deduction := next(alike, None)) is None:
            return None
        replayed.append((technique, deduction))
        grading.apply(marks, deduction)
    return replayed


def _told(technique: str, deduction: Deduction) -> Json:
    units = (divmod(UNITS.index(unit), 9) for unit in deduction.units)
    return {
        "technique": technique,
        "cells": list(deduction.cells),
        "digits": [int(digit) for digit in deduction.digits],
        "units": [{"kind": UNIT_KINDS[kind], "number": index + 1} for kind, index in units],
        "eliminations": [{"cell": cell, "digit": int(d)} for cell, d in deduction.eliminations],
    }
