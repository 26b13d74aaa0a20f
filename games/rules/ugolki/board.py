"""How the pieces move and when the race is over.

A board is 64 letters from a1 to h8: `w` is seat 0, `b` is seat 1, `.` is empty.
"""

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


def paths(board: str, seat: int) -> list[Path]:
    """One shortest path for each start and end."""
    found: list[Path] = []
    origin = -1
    while (origin := board.find(PIECES[seat], origin + 1)) >= 0:
        found += [(origin, to) for to in STEPS[origin] if board[to] == EMPTY]
        chains: list[Path] = [(origin,)]
        reached = {origin}
        for chain in chains:
            for to, over in JUMPS[chain[-1]].items():
                if board[over] != EMPTY and board[to] == EMPTY and to not in reached:
                    reached.add(to)
                    chains.append((*chain, to))
        found += chains[1:]
    return found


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
    """The game is judged only when both have made as many moves."""
    if plies % 2:
        return None
    counts = arrived(board)
    if len(HOMES[0]) in counts:
        return _decided(counts, "filled")
    if plies >= 2 * LEAVE_HOME_BY and any(staying := at_home(board)):
        return _decided([not count for count in staying], "stayed_home")
    return _decided(counts, "count") if plies >= 2 * LAST_MOVE else None


def _decided(scores: list[int], reason: str) -> Result:
    winner = None if scores[0] == scores[1] else scores.index(max(scores))
    return Result(winner=winner, reason=reason)
