"""Reading a move, and saying why it cannot be made."""

import itertools
import re

from games.engine.texts import Refusal
from games.rules.draughts.board import (
    EMPTY,
    NAMES,
    PIECES,
    RAYS,
    Move,
    capturers,
    crowned,
    hops,
    legal,
    lifted,
)

NOTATION = re.compile(r"[a-h][1-8](-[a-h][1-8]|(:[a-h][1-8])+)")


def checked(board: str, seat: int, text: str) -> Move:
    for move in legal(board, seat):
        if str(move) == text:
            return move
    if not NOTATION.fullmatch(text):
        raise Refusal("Write a move as c3-d4, and a capture with every landing: c3:e5:g3.")
    path = [NAMES.index(name) for name in re.split("[-:]", text)]
    if board[path[0]] not in PIECES[seat]:
        raise Refusal("You have no man or king on %(square)s.", square=text[:2])
    if ":" in text:
        raise _capture_fault(lifted(board, path[0]), board[path[0]], path)
    if able := [NAMES[square] for square in capturers(board, seat)]:
        squares = ", ".join(able)
        raise Refusal("Capturing is compulsory: you can capture from %(squares)s.", squares=squares)
    if fault := _landing_fault(board, *path):
        raise fault
    if board[path[0]].isupper():
        raise Refusal("Another piece stands in the king's way.")
    raise Refusal("A man moves one square forward; it goes back only to capture.")


def _landing_fault(board: str, origin: int, target: int) -> Refusal | None:
    if not any(target in ray for ray in RAYS[origin]):
        return Refusal("Draughts move only along diagonals.")
    if board[target] != EMPTY:
        return Refusal("There is already a man or king on %(square)s.", square=NAMES[target])
    return None


def _capture_fault(board: str, piece: str, path: list[int]) -> Refusal:
    so_far = Move((path[0],))
    for origin, target in itertools.pairwise(path):
        if fault := _landing_fault(board, origin, target):
            return fault
        hop = next(
            (hop for hop in hops(board, piece, so_far.path[-1], so_far.taken) if target in hop[1]),
            None,
        )
        if hop is None:
            ray = next(ray for ray in RAYS[origin] if target in ray)
            if set(ray[: ray.index(target)]) & set(so_far.taken):
                return Refusal(
                    "A captured piece stays until the move ends, and cannot be jumped again."
                )
            if piece.isupper():
                return Refusal("A king captures by jumping exactly one rival piece at a time.")
            return Refusal("A man captures a rival next to it, and lands right behind it.")
        piece, taken = crowned(piece, target), (*so_far.taken, hop[0])
        onward = [to for to in hop[1] if hops(board, piece, to, taken)]
        if onward and target not in onward:
            squares = ", ".join(NAMES[square] for square in onward)
            return Refusal(
                "The king must land where it can go on capturing: %(squares)s.", squares=squares
            )
        so_far = Move((*so_far.path, target), taken)
    return Refusal("The capture must go on from %(square)s.", square=NAMES[path[-1]])
