"""The computer's chess: the shared search over a python-chess board."""

from collections.abc import Hashable
from random import Random

import chess

from games.engine.game import View
from games.engine.search import WIN, Strength, Tree, best_move, repeated, tabled
from games.rules.chess import endings, judgement, stockfish
from games.rules.chess.judgement import WORTH
from games.rules.chess.state import idle_limit, replayed

LEVELS = {
    "easy": Strength(depth=1, nodes=1000, noise=150, slips=0.5),
    "medium": Strength(depth=2, nodes=4000, noise=40),
    "hard": Strength(depth=12, nodes=12_000, noise=6, opening_noise=30),
}
POSITIONAL_SWING = 150
"""The most that a capture is expected to gain beyond the piece that it takes."""
Move = tuple[chess.Square, chess.Square, chess.PieceType | None]


def choose(level: str, view: View, rng: Random) -> str:
    board = replayed(view["options"], view["moves"])
    if level == "expert":
        # A table knows better than Stockfish, and a game goes on when Stockfish is gone.
        if not endings.is_tabled(board) and (move := stockfish.choose(board, rng)):
            return move.uci()
        level = "hard"
    tree = EndgameTree(board, idle_limit(view["options"])) if level == "hard" else ChessTree(board)
    strength = LEVELS[level].after(board.ply())
    # A table's only winning move may lead back to where somebody has already been.
    seen = earlier_keys(board, 2 if level == "hard" and endings.is_tabled(board) else 1)
    return chess.Move(*best_move(tree, strength, rng, seen)).uci()


def earlier_keys(board: chess.Board, times: int) -> list[Hashable]:
    """Of the positions that have occurred so many times."""
    board, keys = board.copy(stack=board.halfmove_clock), []
    while board.move_stack:
        board.pop()
        keys.append(_key(board))
    return repeated(keys, times)


def _key(board: chess.Board) -> Hashable:
    return (
        board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings,
        board.occupied_co[chess.WHITE], board.turn, board.castling_rights, board.ep_square,
    )  # fmt: skip


class ChessTree(Tree[Move]):
    def __init__(self, board: chess.Board, idle_plies: int = 100) -> None:
        self.board, self.late, self.idle_plies = board, judgement.lateness(board), idle_plies
        self.tables = judgement.square_tables(self.late)
        balance = sum(
            self.tables[piece.color][piece.piece_type][square]
            * (1 if piece.color == board.turn else -1)
            for square, piece in board.piece_map().items()
        )
        self.balances = [balance]

    def key(self) -> Hashable:
        return _key(self.board)

    def moves(self) -> list[Move]:
        moves = [
            (m.from_square, m.to_square, m.promotion) for m in self.board.generate_legal_moves()
        ]
        return sorted(moves, key=self._urgency, reverse=True)

    def push(self, move: Move) -> None:
        self.balances.append(-self.balances[-1] - self._gain(move))
        self.board.push(chess.Move(*move))

    def pop(self) -> None:
        self.balances.pop()
        self.board.pop()

    def value(self) -> int:
        board, late = self.board, self.late
        own = judgement.structure(board, board.turn, late)
        return self.balances[-1] + own - judgement.structure(board, not board.turn, late) + 8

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
        return self.board.is_check()

    def is_quiet(self, move: Move) -> bool:
        return not (move[2] or self.board.occupied >> move[1] & 1)

    def captures(self, needed: int) -> list[Move]:
        board, moves = self.board, []
        targets = board.occupied_co[not board.turn]
        if (
            board.pawns
            & board.occupied_co[board.turn]
            & (chess.BB_RANK_7 if board.turn else chess.BB_RANK_2)
        ):
            targets |= chess.BB_RANK_1 | chess.BB_RANK_8
        for found in board.generate_legal_moves(chess.BB_ALL, targets):
            move = found.from_square, found.to_square, found.promotion
            prize = WORTH[board.piece_type_at(found.to_square) or 0]
            if found.promotion:
                worthwhile = found.promotion == chess.QUEEN
            else:
                worthwhile = prize > max(0, needed - POSITIONAL_SWING) and not self._loses(
                    move, prize
                )
            if worthwhile:
                moves.append(move)
        return sorted(moves, key=self._urgency, reverse=True)

    def _loses(self, move: Move, prize: int) -> bool:
        """Whether a dearer piece takes a defended one."""
        stake = WORTH[self.board.piece_type_at(move[0]) or 0]
        return stake > prize + 50 and self.board.is_attacked_by(not self.board.turn, move[1])

    def _urgency(self, move: Move) -> int:
        origin, target, promotion = move
        board = self.board
        kind = board.piece_type_at(origin) or 0
        if self.is_quiet(move):
            table = self.tables[board.turn][kind]
            return table[target] - table[origin]
        return 10 * (WORTH[board.piece_type_at(target) or 0] + WORTH[promotion or 0]) - kind

    def _gain(self, move: Move) -> int:
        origin, target, promotion = move
        board = self.board
        own, rival = self.tables[board.turn], self.tables[not board.turn]
        kind = board.piece_type_at(origin) or 0
        gain = own[promotion or kind][target] - own[kind][origin]
        if victim := board.piece_type_at(target):
            return gain + rival[victim][target]
        if kind == chess.PAWN and target == board.ep_square:
            return gain + rival[chess.PAWN][target ^ 8]
        if kind == chess.KING and abs(target - origin) == 2:
            corner = origin + 3 if target > origin else origin - 4
            return gain + own[chess.ROOK][(origin + target) // 2] - own[chess.ROOK][corner]
        return gain


class EndgameTree(ChessTree):
    """Knows the tables of endings, and the races of pawns when no pieces are left."""

    def verdict(self) -> int | None:
        board, side = self.board, endings.stronger_side(self.board)
        if side is None or not endings.is_tabled(board):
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
            return (tabled(plies) if board.turn == side else -tabled(plies)) + self.balances[-1]
        if board.occupied == board.pawns | board.kings:
            return super().value() + judgement.pawn_ending(board)
        return super().value()
