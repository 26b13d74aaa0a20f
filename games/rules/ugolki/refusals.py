"""Reading a move, and saying why it cannot be made."""

import itertools
import re

from games.engine.texts import Refusal
from games.rules.ugolki.board import EMPTY, JUMPS, NAMES, PIECES, STEPS, Path, paths

NOTATION = re.compile(r"[a-h][1-8](-[a-h][1-8])+")


def checked(board: str, seat: int, text: str) -> Path:
    """The move's squares; none for a pass."""
    if text == "pass":
        if paths(board, seat):
            raise Refusal("You may pass only when none of your pieces can move.")
        return ()
    if not NOTATION.fullmatch(text):
        raise Refusal("Write a step as c3-d3, and jumps with every landing: b3-d3-d5.")
    path = tuple(NAMES.index(name) for name in text.split("-"))
    if board[path[0]] != PIECES[seat]:
        raise Refusal("None of your nine pieces is on %(square)s.", square=text[:2])
    if path[0] == path[-1]:
        raise Refusal("A move cannot end where it began.")
    for origin, target in itertools.pairwise(path):
        if board[target] != EMPTY and target != path[0]:
            raise Refusal("The square %(square)s is occupied.", square=NAMES[target])
        if target in STEPS[origin]:
            if len(path) > 2:
                raise Refusal("A move is either one step or a chain of jumps, never both.")
        elif target not in JUMPS[origin]:
            raise Refusal("Step to the next square or jump over one piece, along a rank or file.")
        elif board[over := JUMPS[origin][target]] == EMPTY:
            raise Refusal("There is nothing on %(square)s to jump over.", square=NAMES[over])
    return path
