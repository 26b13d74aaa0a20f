"""Rebuild the bank of graded puzzles: `python -m training.sudoku_bank`."""

from random import Random

from games.rules.sudoku.grading import level_of
from games.rules.sudoku.puzzles import BANK, BANKED, STOCK_SIZE, dig

BANK_SIZE = 120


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
