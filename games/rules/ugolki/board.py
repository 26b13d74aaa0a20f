"""How the pieces move and when the race is over.

A board is 64 letters from a1 to h8: `w` is seat 0, `b` is seat 1, `.` is empty.
"""

from functools import cache
from operator import itemgetter
from typing import TypedDict

NAMES = [file + rank for rank in "12345678" for file in "abcdefgh"]
EMPTY = "."
PIECES = "wb"
_LOW_CORNER = [8 * rank + file for rank in range(3) for file in range(3)]
HOMES = (_LOW_CORNER, [63 - square for square in _LOW_CORNER])
START = "".join("w" if at in HOMES[0] else "b" if at in HOMES[1] else EMPTY for at in range(64))
LEAVE_HOME_BY = 40
LAST_MOVE = 80
Path = tuple[int, ...]


class Result(TypedDict):
    """The reason is `filled`, `stayed_home` or `count`; each may be a draw."""

    winner: int | None
    reason: str


def _reach(square: int, far: int) -> list[int]:
    rank, file = divmod(square, 8)
    ends = ((rank + far, file), (rank, file + far), (rank - far, file), (rank, file - far))
    return [8 * rank + file for rank, file in ends if 0 <= rank < 8 and 0 <= file < 8]


STEPS = [_reach(square, 1) for square in range(64)]
JUMPS = [{to: (square + to) // 2 for to in _reach(square, 2)} for square in range(64)]
"""By square: each landing, and the square that is jumped."""
_CORNERS = [itemgetter(*home) for home in HOMES]
_CROSSES = [sum(1 << at for at in (*STEPS[square], *JUMPS[square])) for square in range(64)]
_LOW, _HIGH = (sum(1 << square for square in home) for home in HOMES)


def masks(board: str) -> list[int]:
    """By seat, a bit for each square that it holds. A search is quicker on these."""
    return [sum(1 << at for at, piece in enumerate(board) if piece == own) for own in PIECES]


def paths(board: str, seat: int) -> list[Path]:
    """One shortest path for each start and end."""
    held = masks(board)
    return paths_among(held[seat], held[0] | held[1])


def paths_among(own: int, occupied: int) -> list[Path]:
    found: list[Path] = []
    while own:
        origin = (own & -own).bit_length() - 1
        own &= own - 1
        steps, jumps = _first_hops(origin, occupied & _CROSSES[origin])
        found += steps
        if jumps:
            chains, reached = list(jumps), [jump[1] for jump in jumps]
            for chain in chains:
                end = chain[-1]
                for _end, to in _first_hops(end, occupied & _CROSSES[end])[1]:
                    if to not in reached:
                        reached.append(to)
                        chains.append((*chain, to))
            found += chains
    return found


@cache
def _first_hops(square: int, occupied: int) -> tuple[list[Path], list[Path]]:
    """The steps and the single jumps. Only the square's cross matters, so there are few cases."""
    jumps = (to for to, over in JUMPS[square].items() if occupied >> over & 1)
    return (
        [(square, to) for to in STEPS[square] if not occupied >> to & 1],
        [(square, to) for to in jumps if not occupied >> to & 1],
    )


def spelled(path: Path) -> str:
    return "-".join(NAMES[square] for square in path) or "pass"


def after(board: str, path: Path) -> str:
    if not path:
        return board
    origin, end = path[0], path[-1]
    piece, board = board[origin], board[:origin] + EMPTY + board[origin + 1 :]
    return board[:end] + piece + board[end + 1 :]


def at_home(board: str) -> list[int]:
    return [_CORNERS[seat](board).count(PIECES[seat]) for seat in (0, 1)]


def arrived(board: str) -> list[int]:
    return [_CORNERS[1 - seat](board).count(PIECES[seat]) for seat in (0, 1)]


def result(board: str, plies: int) -> Result | None:
    white, black = masks(board)
    return result_among(white, black, plies)


def result_among(white: int, black: int, plies: int) -> Result | None:
    """The game is judged only when both have made as many moves."""
    if plies % 2:
        return None
    counts = [(white & _HIGH).bit_count(), (black & _LOW).bit_count()]
    if len(HOMES[0]) in counts:
        return _decided(counts, "filled")
    if plies >= 2 * LEAVE_HOME_BY and any(staying := (white & _LOW, black & _HIGH)):
        return _decided([not left for left in staying], "stayed_home")
    return _decided(counts, "count") if plies >= 2 * LAST_MOVE else None


def _decided(scores: list[int], reason: str) -> Result:
    winner = None if scores[0] == scores[1] else scores.index(max(scores))
    return Result(winner=winner, reason=reason)
