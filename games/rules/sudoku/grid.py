"""The grid: 81 characters by rows, with `.` for an empty cell. Cells count from 0."""

EMPTY = "."
DIGITS = "123456789"
CELLS = range(81)
ROWS = tuple(tuple(range(row * 9, row * 9 + 9)) for row in range(9))
COLUMNS = tuple(tuple(range(column, 81, 9)) for column in range(9))
BOXES = tuple(
    tuple(cell for cell in CELLS if cell // 27 * 3 + cell % 9 // 3 == box) for box in range(9)
)
UNITS = (*BOXES, *ROWS, *COLUMNS)
PEERS = tuple(
    frozenset(other for unit in UNITS if cell in unit for other in unit) - {cell} for cell in CELLS
)


def put(grid: str, cell: int, mark: str) -> str:
    return grid[:cell] + mark + grid[cell + 1 :]


def address(cell: int) -> str:
    """The row and column as a move names them."""
    return f"{cell // 9 + 1} {cell % 9 + 1}"


def givens(grid: str) -> int:
    return len(grid) - grid.count(EMPTY)


def conflicts(grid: str) -> list[int]:
    """The cells whose digit is repeated in their row, column or box."""
    return [
        cell
        for cell, mark in enumerate(grid)
        if mark != EMPTY and any(grid[peer] == mark for peer in PEERS[cell])
    ]


def is_solved(grid: str) -> bool:
    return EMPTY not in grid and not conflicts(grid)
