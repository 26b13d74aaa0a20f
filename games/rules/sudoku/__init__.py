"""«Судоку»: each digit once in every row, column and box."""

from games.rules.sudoku.game import Sudoku

GAME = Sudoku()
