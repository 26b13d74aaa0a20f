"""Exact distances to mate against a bare king, which `training.chess_endings` works out.

A table has White as the stronger side and to move. Its axes are the white king, each piece and
the black king, and a cell holds the moves to mate.
"""

import itertools
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import chess
import numpy as np
from numpy.typing import NDArray

TABLES = Path(__file__).with_name("endings.npz")
MATERIALS = ("q", "r", "p", "bb", "nb")
DRAWN, ATTACKED = 0, 255
"""A black king on a piece's square has taken it, and so is one or the other."""
STEPS = [list(chess.scan_forward(reach)) for reach in chess.BB_KING_ATTACKS]


def king_squares(material: str) -> list[int]:
    """Mirrors bring the white king to one of these. A pawn allows only one mirror."""
    return [at for at in range(64) if at % 8 < 4 and (material == "p" or at // 8 <= at % 8)]


@cache
def _table(material: str) -> dict[int, NDArray[np.uint8]]:
    with np.load(TABLES) as tables:
        return dict(zip(king_squares(material), tables[material], strict=True))


def _mirrored(material: str, squares: list[int]) -> list[int]:
    if squares[0] % 8 > 3:
        squares = [at ^ 7 for at in squares]
    if material != "p" and squares[0] // 8 > 3:
        squares = [at ^ 56 for at in squares]
    if material != "p" and squares[0] // 8 > squares[0] % 8:
        squares = [at % 8 * 8 + at // 8 for at in squares]
    return squares


def stronger_side(board: chess.Board) -> chess.Color | None:
    """The side whose rival has a bare king."""
    black, white = board.occupied_co
    return (
        chess.WHITE if black.bit_count() == 1 else chess.BLACK if white.bit_count() == 1 else None
    )


def pieces(board: chess.Board) -> list[tuple[str, int]]:
    """Everything but the kings, as letters and squares, in the order of a table's axes."""
    return [
        (chess.piece_symbol(kind), square)
        for kind in chess.PIECE_TYPES[:5]
        for square in chess.scan_forward(
            board.pieces_mask(kind, chess.WHITE) | board.pieces_mask(kind, chess.BLACK)
        )
    ]


def is_tabled(board: chess.Board) -> bool:
    return (
        board.occupied.bit_count() <= 4
        and stronger_side(board) is not None
        and "".join(letter for letter, _ in pieces(board)) in MATERIALS
    )


def plies_to_mate(board: chess.Board, side: chess.Color) -> int | None:
    """Against a bare king, by the quickest of the tables that fit some of the side's pieces.

    It is exact where one table holds them all. None is a draw, the rule of fifty moves aside.
    """
    men = pieces(board)
    groups = [*itertools.combinations(men, 1), *itertools.combinations(men[-4:], 2)]
    found = [_plies(board, side, group) for group in groups]
    return min((plies for plies in found if plies is not None), default=None)


def _plies(board: chess.Board, side: chess.Color, group: Sequence[tuple[str, int]]) -> int | None:
    material = "".join(letter for letter, _ in group)
    if material not in MATERIALS:
        return None
    hunter, prey = ((board.kings & board.occupied_co[c]).bit_length() - 1 for c in (side, not side))
    squares = [at if side else at ^ 56 for at in (hunter, *(at for _, at in group), prey)]
    hunter, *men, prey = _mirrored(material, squares)
    row = _table(material)[hunter][tuple(men)].tobytes()
    if board.turn == side:
        return None if row[prey] in (DRAWN, ATTACKED) else 2 * row[prey] - 1
    flights = [row[to] for to in STEPS[prey] if row[to] != ATTACKED]
    if not flights:
        return 0 if row[prey] == ATTACKED else None
    return None if DRAWN in flights else 2 * max(flights)
