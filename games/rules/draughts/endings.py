"""Exact results against a lone king, which `training.draughts_endings` works out.

A table is for so many white kings and men. Its axes are the side to move, the white pieces and
the black king. A cell is 0 in a draw, and otherwise `SURE` less the plies to the next capture or
promotion, with a minus if the side to move loses. Giving up one of four kings does not count as
a capture, because the count of moves against the lone king goes on.
"""

from collections.abc import Sequence
from functools import cache
from math import comb
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.rules.draughts.board import DARK
from games.rules.draughts.state import ENDING_MOVES, HUNT_MOVES

TABLES = Path(__file__).with_name("endings.npz")
SURE = 100
MATERIALS = [*((size - men, men) for size in (1, 2, 3) for men in range(size + 1)), (4, 0)]
"""Kings and men. Each leads only to earlier ones."""
MEN_SQUARES = 28


class Army(NamedTuple):
    """The squares of White's pieces, in rising order."""

    kings: Sequence[int]
    men: Sequence[int]

    @property
    def material(self) -> tuple[int, int]:
        return len(self.kings), len(self.men)

    @property
    def row(self) -> int:
        kings, men = (sum(comb(at // 2, n) for n, at in enumerate(group, 1)) for group in self)
        return kings * comb(MEN_SQUARES, len(self.men)) + men


class Counts(NamedTuple):
    """What the draw rules have counted so far."""

    hunt_moves: int = 0
    balance_plies: int = 0


def key(material: tuple[int, int]) -> str:
    return "K" * material[0] + "m" * material[1]


def plies_allowed(material: tuple[int, int], lone_to_move: bool, counts: Counts) -> int:
    """The last ply on which a capture or a promotion comes before a draw."""
    kings, men = material
    if not kings:
        return SURE
    allowed = 2 * ENDING_MOVES[kings + men + 1] - counts.balance_plies
    hunt = 2 * (HUNT_MOVES - counts.hunt_moves) - 1 + lone_to_move
    return min(allowed, hunt) if kings >= 3 else allowed


@cache
def _table(material: tuple[int, int]) -> NDArray[np.int8]:
    with np.load(TABLES) as tables:
        table: NDArray[np.int8] = tables[key(material)]
    return table


def against_lone_king(board: str, seat: int) -> tuple[Army, int] | None:
    """The seat's pieces and the rival's lone king, turned as if the seat were White."""
    if seat:
        board = board[::-1].swapcase()
    if "b" in board or board.count("B") != 1:
        return None
    kings, men = ([at for at in DARK if board[at] == piece] for piece in "Ww")
    return Army(kings, men), board.index("B")


def outcome(army: Army, lone: int, lone_to_move: bool, counts: Counts) -> int:
    """The table's cell, or 0 if a draw by the count of moves comes first."""
    cell = int(_table(army.material)[int(lone_to_move), army.row, lone // 2])
    return cell if SURE - abs(cell) <= plies_allowed(army.material, lone_to_move, counts) else 0
