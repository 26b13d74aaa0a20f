"""How the pieces move.

A board is 64 letters from a1 to h8: `w` and `b` are men, `W` and `B` kings, `.` is empty.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

NAMES = [file + rank for rank in "12345678" for file in "abcdefgh"]
DARK = [square for square in range(64) if (square // 8 + square % 8) % 2 == 0]
EMPTY = "."
_EMPTY_BYTE = ord(EMPTY)
PIECES = (("w", "W"), ("b", "B"))
_RIVALS = {"w": "bB", "W": "bB", "b": "wW", "B": "wW"}
CROWNING = {"w": {*range(56, 64)}, "b": {*range(8)}, "W": set(), "B": set()}
START = "".join("www..bbb"[square // 8] if square in DARK else EMPTY for square in range(64))


def _ray(square: int, up: int, right: int) -> list[int]:
    rank, file = divmod(square, 8)
    steps = ((rank + up * far, file + right * far) for far in range(1, 8))
    return [8 * rank + file for rank, file in steps if 0 <= rank < 8 and 0 <= file < 8]


RAYS = [[_ray(square, up, right) for up in (1, -1) for right in (-1, 1)] for square in range(64)]
LONG_RAYS = [[ray for ray in rays if len(ray) > 1] for rays in RAYS]
AHEAD = {
    man: [[ray[0] for ray in rays[half] if ray] for rays in RAYS]
    for man, half in (("w", slice(2)), ("b", slice(2, 4)))
}


class Move(NamedTuple):
    path: tuple[int, ...]
    taken: tuple[int, ...] = ()

    def __str__(self) -> str:
        return (":" if self.taken else "-").join(NAMES[square] for square in self.path)


_STEPS = {
    man: [[(to, Move((at, to))) for to in ahead[at]] for at in range(64)]
    for man, ahead in AHEAD.items()
}
"""By man and square: where it can step, and that move."""
_JUMPS = [[(ray[0], ray[1]) for ray in rays] for rays in LONG_RAYS]
"""By square: a man's victim, and where it lands."""


def legal(board: str, seat: int) -> list[Move]:
    return captures(board, seat) or quiet_moves(board, seat)


def quiet_moves(board: str, seat: int) -> list[Move]:
    (man, king), moves = PIECES[seat], []
    for square in DARK:
        if board[square] == man:
            for to, move in _STEPS[man][square]:
                if board[to] == EMPTY:
                    moves.append(move)
        elif board[square] == king:
            moves += [Move((square, to)) for ray in RAYS[square] for to in _free(board, ray)]
    return moves


def captures(board: str, seat: int) -> list[Move]:
    return captures_from(board, capturers(board, seat))


def captures_from(board: str, squares: Iterable[int]) -> list[Move]:
    found = []
    for square in squares:
        found += _chains(lifted(board, square), board[square], (square,), ())
    return found


def capturers(board: str, seat: int) -> Iterator[int]:
    return (at for at in DARK if board[at] in PIECES[seat] and hops(board, board[at], at))


def hops(board: str, piece: str, at: int, taken: Sequence[int] = ()) -> list[tuple[int, list[int]]]:
    """Each piece that can be jumped next, and the squares to land on behind it."""
    rivals, found = _RIVALS[piece], []
    if piece in AHEAD:
        for over, to in _JUMPS[at]:
            if board[over] in rivals and board[to] == EMPTY and over not in taken:
                found.append((over, [to]))
        return found
    for ray in LONG_RAYS[at]:
        for over in ray:
            if board[over] != EMPTY:
                is_prey = board[over] in rivals and over not in taken
                if is_prey and (landings := _free(board, ray[ray.index(over) + 1 :])):
                    found.append((over, landings))
                break
    return found


def _chains(board: str, piece: str, path: tuple[int, ...], taken: tuple[int, ...]) -> list[Move]:
    """Every way to finish a capture; none if it cannot go on. Taken pieces stay, and block."""
    found = []
    for victim, landings in hops(board, piece, path[-1], taken):
        more, onward = (*taken, victim), []
        for to in landings:
            onward += _chains(board, crowned(piece, to), (*path, to), more)
        found += onward or [Move((*path, to), more) for to in landings]
    return found


def _free(board: str, ray: Sequence[int]) -> list[int]:
    squares = []
    for square in ray:
        if board[square] != EMPTY:
            break
        squares.append(square)
    return squares


def crowned(piece: str, square: int) -> str:
    return piece.upper() if square in CROWNING[piece] else piece


def lifted(board: str, square: int) -> str:
    return board[:square] + EMPTY + board[square + 1 :]


def after(board: str, move: Move) -> str:
    path, squares = move.path, bytearray(board, "ascii")
    piece = board[path[0]]
    for square in path[1:]:
        piece = crowned(piece, square)
    squares[path[0]] = _EMPTY_BYTE
    for square in move.taken:
        squares[square] = _EMPTY_BYTE
    squares[path[-1]] = ord(piece)
    return squares.decode()
