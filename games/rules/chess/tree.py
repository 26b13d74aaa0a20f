"""A chess position as the search walks it."""

from collections.abc import Hashable
from typing import Any

import chess

from games.engine.search import WIN, Tree, tabled
from games.rules.chess import endings, judgement
from games.rules.chess.judgement import WORTH
from games.rules.chess.move_lists import Move, MoveLists, is_attacked

POSITIONAL_SWING = 150
"""The most that a capture is expected to gain beyond the piece that it takes."""
Saved = tuple[int, bytearray, list[int], int, Any, int, chess.Square | None, int]


def key_of(board: chess.Board) -> Hashable:
    return (
        board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings,
        board.occupied_co[chess.WHITE], board.turn, board.castling_rights, board.ep_square,
    )  # fmt: skip


class ChessTree(Tree[Move]):
    """It moves the pieces in the board's masks itself, which is far quicker than `Board.push`."""

    def __init__(self, board: chess.Board, idle_plies: int = 100) -> None:
        self.board, self.late, self.idle_plies = board, judgement.lateness(board), idle_plies
        self.tables = judgement.square_tables(self.late)
        self.balance = sum(
            self.tables[piece.color][piece.piece_type][square]
            * (1 if piece.color == board.turn else -1)
            for square, piece in board.piece_map().items()
        )
        self.kinds = bytearray(board.piece_type_at(square) or 0 for square in chess.SQUARES)
        self.masks = [
            0,
            board.pawns,
            board.knights,
            board.bishops,
            board.rooks,
            board.queens,
            board.kings,
        ]
        self.earlier: list[Saved] = []
        self.lists = MoveLists(board, self.tables)

    def key(self) -> Hashable:
        return key_of(self.board)

    def moves(self) -> list[Move]:
        loud, quiet = self.loud_and_quiet()
        return loud + quiet

    def loud_and_quiet(self) -> tuple[list[Move], list[Move]]:
        return self.lists.loud_and_quiet(self.kinds, self.is_forced())

    def push(self, move: Move) -> None:
        origin, target, promotion = move
        board, kinds, masks = self.board, self.kinds[:], self.masks[:]
        colour, en_passant, kind, victim = board.turn, board.ep_square, kinds[origin], kinds[target]
        self.push_pass()
        self.kinds, self.masks = kinds, masks
        board.occupied_co = board.occupied_co[:]  # type: ignore[assignment, index]  # It is a list.
        if victim:
            self._take(not colour, victim, target)
        self._shift(colour, kind, origin, promotion or kind, target)
        if board.castling_rights:
            board.castling_rights &= ~(1 << origin | 1 << target)
        if kind == chess.PAWN:
            board.halfmove_clock = 0
            if target == en_passant:
                self._take(not colour, chess.PAWN, target ^ 8)
            elif abs(target - origin) == 16:
                board.ep_square = (origin + target) // 2
        elif kind == chess.KING:
            board.castling_rights &= chess.BB_RANK_8 if colour else chess.BB_RANK_1
            if abs(target - origin) == 2:
                corner = origin + 3 if target > origin else origin - 4
                self._shift(colour, chess.ROOK, corner, chess.ROOK, (origin + target) // 2)
        _, board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings = masks

    def push_pass(self) -> None:
        board = self.board
        self.earlier.append((
            self.balance, self.kinds, self.masks, board.occupied,
            board.occupied_co, board.castling_rights, board.ep_square, board.halfmove_clock,
        ))  # fmt: skip
        self.balance, board.turn, board.ep_square = -self.balance, not board.turn, None
        board.halfmove_clock += 1

    def pop(self) -> None:
        board = self.board
        (
            self.balance, self.kinds, masks, board.occupied,
            board.occupied_co, board.castling_rights, board.ep_square, board.halfmove_clock,
        ) = self.earlier.pop()  # fmt: skip
        self.masks, board.turn = masks, not board.turn
        _, board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings = masks

    def _shift(self, colour: chess.Color, kind: int, origin: int, becomes: int, to: int) -> None:
        """For the side that has just moved."""
        board, tables, left, reached = self.board, self.tables[colour], 1 << origin, 1 << to
        self.kinds[origin], self.kinds[to] = 0, becomes
        self.masks[kind] ^= left
        self.masks[becomes] ^= reached
        board.occupied_co[colour] ^= left | reached
        board.occupied ^= left | reached
        self.balance += tables[kind][origin] - tables[becomes][to]

    def _take(self, colour: chess.Color, kind: int, square: int) -> None:
        """From the side that is to move."""
        board, bit = self.board, 1 << square
        self.kinds[square], board.halfmove_clock = 0, 0
        self.masks[kind] ^= bit
        board.occupied_co[colour] ^= bit
        board.occupied ^= bit
        self.balance -= self.tables[colour][kind][square]

    def value(self) -> int:
        lead = judgement.structure(self.board, self.late)
        return self.balance + (lead if self.board.turn else -lead) + 8

    def verdict(self) -> int | None:
        board = self.board
        if board.halfmove_clock >= self.idle_plies and not board.is_checkmate():
            return 0
        if board.pawns or board.rooks or board.queens:
            return None
        return 0 if board.is_insufficient_material() else None

    def stuck(self) -> int:
        return -WIN if self.board.is_check() else 0

    def is_forced(self) -> bool:
        board = self.board
        king = (board.kings & board.occupied_co[board.turn]).bit_length() - 1
        return is_attacked(board, king)

    def is_quiet(self, move: Move) -> bool:
        return not (move[2] or self.kinds[move[1]])

    def captures(self, needed: int) -> list[Move]:
        prizes = 0
        for kind in (chess.QUEEN, chess.ROOK, chess.BISHOP, chess.KNIGHT, chess.PAWN):
            if WORTH[kind] <= needed - POSITIONAL_SWING:
                break
            prizes |= self.masks[kind]
        return self.lists.worthwhile(self.kinds, prizes)


class EndgameTree(ChessTree):
    """Knows the tables of endings, and the races of pawns when no pieces are left."""

    def verdict(self) -> int | None:
        board = self.board
        if not endings.is_tabled(board) or (side := endings.stronger_side(board)) is None:
            return super().verdict()
        plies = endings.plies_to_mate(board, side)
        if plies is None:
            return 0
        if plies == 0:
            return -WIN
        # A pawn's move starts the count again, so there only the count itself is sure.
        if board.halfmove_clock + (1 if board.pawns else plies) > self.idle_plies:
            return 0
        return tabled(plies) if board.turn == side else -tabled(plies)

    def value(self) -> int:
        board, side = self.board, endings.stronger_side(self.board)
        if side is not None and (plies := endings.plies_to_mate(board, side)) is not None:
            # Spare pieces count, so that none is thrown away merely to reach a table.
            return (tabled(plies) if board.turn == side else -tabled(plies)) + self.balance
        if board.occupied == board.pawns | board.kings:
            return super().value() + judgement.pawn_ending(board)
        return super().value()
