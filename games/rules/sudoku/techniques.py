"""The techniques that a person uses, each finding its deductions among the candidates."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations, product
from typing import NamedTuple

from games.rules.sudoku.grid import BOXES, CELLS, COLUMNS, DIGITS, EMPTY, PEERS, ROWS, UNITS

Candidates = list[set[str]]
"""For each cell, the digits that may still go there; none for a filled cell."""
Unit = tuple[int, ...]


class Deduction(NamedTuple):
    """A single places its one digit in its one cell. Other deductions eliminate candidates."""

    cells: Sequence[int]
    digits: Sequence[str]
    units: Sequence[Unit] = ()
    eliminations: Sequence[tuple[int, str]] = ()


class Technique(NamedTuple):
    key: str
    tier: int
    find: Callable[[Candidates], Iterator[Deduction]]


def candidates_of(grid: str) -> Candidates:
    return [
        set(DIGITS) - {grid[peer] for peer in PEERS[cell]} if grid[cell] == EMPTY else set()
        for cell in CELLS
    ]


def _places(marks: Candidates, unit: Unit, digit: str) -> list[int]:
    return [cell for cell in unit if digit in marks[cell]]


def _held(marks: Candidates, cells: Iterable[int], digits: Iterable[str]) -> list[tuple[int, str]]:
    return sorted((cell, digit) for cell, digit in product(cells, digits) if digit in marks[cell])


def _naked_singles(marks: Candidates) -> Iterator[Deduction]:
    for cell, digits in enumerate(marks):
        if len(digits) == 1:
            yield Deduction([cell], list(digits))


def _hidden_singles(marks: Candidates) -> Iterator[Deduction]:
    for unit in UNITS:
        digits = "".join(digit for cell in unit for digit in marks[cell])
        for digit in DIGITS:
            if digits.count(digit) == 1:
                yield Deduction(_places(marks, unit, digit), [digit], [unit])


def _locked(
    bases: Sequence[Unit], covers: Sequence[Unit], marks: Candidates
) -> Iterator[Deduction]:
    for base, digit in product(bases, DIGITS):
        if len(cells := _places(marks, base, digit)) in (2, 3):
            for cover in filter(set(cells).issubset, covers):
                if gone := _held(marks, set(cover) - set(base), digit):
                    yield Deduction(cells, [digit], [base, cover], gone)


def _naked_sets(size: int, marks: Candidates) -> Iterator[Deduction]:
    for unit in UNITS:
        for cells in combinations([cell for cell in unit if 0 < len(marks[cell]) <= size], size):
            digits = {digit for cell in cells for digit in marks[cell]}
            if len(digits) == size and (gone := _held(marks, set(unit) - set(cells), digits)):
                yield Deduction(cells, sorted(digits), [unit], gone)


def _hidden_sets(size: int, marks: Candidates) -> Iterator[Deduction]:
    for unit in UNITS:
        places = {digit: _places(marks, unit, digit) for digit in DIGITS}
        for digits in combinations([d for d in DIGITS if 0 < len(places[d]) <= size], size):
            cells = {cell for digit in digits for cell in places[digit]}
            if len(cells) == size and (gone := _held(marks, cells, set(DIGITS) - set(digits))):
                yield Deduction(sorted(cells), digits, [unit], gone)


def _fish(size: int, marks: Candidates) -> Iterator[Deduction]:
    for (lines, crossing), digit in product(((ROWS, COLUMNS), (COLUMNS, ROWS)), DIGITS):
        places = {line: _places(marks, line, digit) for line in lines}
        for base in combinations([line for line in lines if 0 < len(places[line]) <= size], size):
            across = {line.index(cell) for line in base for cell in places[line]}
            if len(across) == size:
                cells = {cell for line in base for cell in places[line]}
                others = {cell for index in across for cell in crossing[index]} - cells
                if gone := _held(marks, others, digit):
                    yield Deduction(sorted(cells), [digit], base, gone)


def _wings(pivot_size: int, marks: Candidates) -> Iterator[Deduction]:
    """Whichever digit the pivot takes, one of the three cells holds the wings' common digit."""
    for pivot in (cell for cell in CELLS if len(marks[cell]) == pivot_size):
        pairs = [peer for peer in sorted(PEERS[pivot]) if len(marks[peer]) == 2]
        for left, right in combinations(pairs, 2):
            digits, common = marks[left] | marks[right], marks[left] & marks[right]
            if len(digits) == 3 and marks[pivot] in (digits, digits - common):
                watchers = PEERS[left] & PEERS[right]
                if common <= marks[pivot]:
                    watchers &= PEERS[pivot]
                if gone := _held(marks, watchers, common):
                    yield Deduction([pivot, left, right], sorted(digits), (), gone)


SINGLES, PAIRS, ADVANCED = range(3)
TECHNIQUES = (
    Technique("naked_single", SINGLES, _naked_singles),
    Technique("hidden_single", SINGLES, _hidden_singles),
    Technique("pointing", PAIRS, partial(_locked, BOXES, ROWS + COLUMNS)),
    Technique("claiming", PAIRS, partial(_locked, ROWS + COLUMNS, BOXES)),
    Technique("naked_pair", PAIRS, partial(_naked_sets, 2)),
    Technique("hidden_pair", PAIRS, partial(_hidden_sets, 2)),
    Technique("naked_triple", ADVANCED, partial(_naked_sets, 3)),
    Technique("hidden_triple", ADVANCED, partial(_hidden_sets, 3)),
    Technique("x_wing", ADVANCED, partial(_fish, 2)),
    Technique("xy_wing", ADVANCED, partial(_wings, 2)),
    Technique("xyz_wing", ADVANCED, partial(_wings, 3)),
    Technique("swordfish", ADVANCED, partial(_fish, 3)),
)
"""Simplest first."""
