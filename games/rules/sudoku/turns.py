"""The state of a Sudoku, the check of its puzzle, and the player's moves."""

from typing import TypedDict

from games.engine.events import Event
from games.engine.options import Options
from games.engine.texts import Refusal
from games.rules.sudoku.grid import CELLS, DIGITS, EMPTY, PEERS, address, givens, put
from games.rules.sudoku.search import TooLongError, solutions

FEWEST_GIVENS = 17
"""No puzzle with fewer has just one solution."""


class SudokuState(TypedDict):
    """It holds no solution: a full grid without a conflict is the solution."""

    options: Options
    puzzle: str
    grid: str
    notes: list[str]
    """For each cell, its pencilled digits in rising order."""
    moves: int


def start(options: Options) -> SudokuState:
    return SudokuState(options=options, puzzle="", grid="", notes=[""] * 81, moves=0)


def check_puzzle(puzzle: str) -> None:
    if len(puzzle) != 81 or not set(puzzle) <= {EMPTY, *DIGITS}:
        raise Refusal("A puzzle is 81 characters: digits from 1 to 9, and a dot for an empty cell.")
    if EMPTY not in puzzle:
        raise Refusal("The puzzle has no empty cell.")
    try:
        unique = givens(puzzle) >= FEWEST_GIVENS and len(solutions(puzzle)) == 1
    except TooLongError:
        raise Refusal("The puzzle takes too long to check.") from None
    if not unique:
        raise Refusal("A puzzle must have exactly one solution.")


def legal(state: SudokuState) -> list[str]:
    notes, moves = [], []
    for cell in (cell for cell in CELLS if state["puzzle"][cell] == EMPTY):
        mark, where = state["grid"][cell], address(cell)
        moves += [f"set {where} {digit}" for digit in DIGITS if digit != mark]
        if mark != EMPTY or state["notes"][cell]:
            moves.append(f"clear {where}")
        if mark == EMPTY:
            notes += [f"note {where} {digit}" for digit in DIGITS]
    return notes + moves


def play(state: SudokuState, move: str) -> Event:
    match move.split():
        case ["set", row, column, digit]:
            event = _set(state, _free_cell(state, row, column), _checked(digit))
        case ["note", row, column, digit]:
            event = _note(state, _free_cell(state, row, column), _checked(digit))
        case ["clear", row, column]:
            event = _clear(state, _free_cell(state, row, column))
        case _:
            raise Refusal("A move in Sudoku looks like “set 1 2 9”, “note 1 2 9” or “clear 1 2”.")
    state["moves"] += event["type"] != "note"
    return event


def _checked(number: str) -> str:
    if len(number) != 1 or number not in DIGITS:
        raise Refusal("Rows, columns and digits go from 1 to 9.")
    return number


def _free_cell(state: SudokuState, row: str, column: str) -> int:
    cell = 9 * DIGITS.index(_checked(row)) + DIGITS.index(_checked(column))
    if state["puzzle"][cell] != EMPTY:
        raise Refusal("A given digit cannot be changed.")
    return cell


def _set(state: SudokuState, cell: int, digit: str) -> Event:
    if state["grid"][cell] == digit:
        raise Refusal("The cell already holds that digit.")
    notes = state["notes"]
    state["grid"], notes[cell] = put(state["grid"], cell, digit), ""
    unnoted = sorted(peer for peer in PEERS[cell] if digit in notes[peer])
    for peer in unnoted:
        notes[peer] = notes[peer].replace(digit, "")
    return {"type": "set", "cell": cell, "digit": int(digit), "unnoted": unnoted}


def _note(state: SudokuState, cell: int, digit: str) -> Event:
    if state["grid"][cell] != EMPTY:
        raise Refusal("Notes go only in an empty cell.")
    noted = set(state["notes"][cell]) ^ {digit}
    state["notes"][cell] = "".join(sorted(noted))
    return {"type": "note", "cell": cell, "digit": int(digit), "on": digit in noted}


def _clear(state: SudokuState, cell: int) -> Event:
    if state["grid"][cell] == EMPTY and not state["notes"][cell]:
        raise Refusal("There is nothing to erase in that cell.")
    state["grid"], state["notes"][cell] = put(state["grid"], cell, EMPTY), ""
    return {"type": "clear", "cell": cell}
