"""Rebuild the bank of graded puzzles: `python -m training.sudoku_bank`."""

from random import Random

from games.rules.sudoku.grading import tier_needed
from games.rules.sudoku.grid import givens
from games.rules.sudoku.puzzles import BANK, BANKED, STOCK_SIZE, dig
from games.rules.sudoku.techniques import PAIRS, SINGLES

BANK_SIZE = 120
MEDIUM_GIVENS = 30


def level_of(puzzle: str) -> str | None:
    tier = tier_needed(puzzle)
    if tier == SINGLES:
        return "medium" if givens(puzzle) <= MEDIUM_GIVENS else "easy"
    return None if tier is None else "hard" if tier == PAIRS else "expert"


def rebuild_bank() -> None:
    rng = Random("bank")
    found: dict[str, list[str]] = {level: [] for level in BANKED}
    while any(len(puzzles) < BANK_SIZE for puzzles in found.values()):
        puzzle = dig(rng)
        if (level := level_of(puzzle)) in found:
            found[str(level)].append(puzzle)
    lines = [f"{level} {puzzle}\n" for level in BANKED for puzzle in found[level][:BANK_SIZE]]
    lines += [f"easy {dig(Random(f'easy {n}'), easy=True)}\n" for n in range(STOCK_SIZE)]
    BANK.write_text("".join(lines), encoding="ascii")


if __name__ == "__main__":
    rebuild_bank()
