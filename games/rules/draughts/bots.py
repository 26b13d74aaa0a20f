"""The computer's draughts: the shared search, counting men, kings and their squares."""

from collections.abc import Hashable
from random import Random

from games.engine.game import View
from games.engine.search import Strength, Tree, best_move
from games.rules.draughts.board import DARK, EMPTY, Move, after, captures, quiet_moves

LEVELS = {
    "easy": Strength(depth=1, nodes=1000, noise=80, slips=0.3),
    "medium": Strength(depth=3, nodes=3000, noise=30),
    "hard": Strength(depth=20, nodes=15_000, noise=3, opening_noise=20),
}
MAN, KING = 100, 280
MAN_BY_RANK = (9, 0, 2, 5, 8, 16, 26, 0)
"""A man at home guards against kings, and one far ahead will soon be a king."""
MAN_BY_FILE = (-6, 0, 4, 5, 5, 4, 1, -3)
MAIN_DIAGONAL = 20


def _man(square: int) -> int:
    return MAN + MAN_BY_RANK[square // 8] + MAN_BY_FILE[square % 8]


def _king(square: int) -> int:
    return KING + MAIN_DIAGONAL * (square % 9 == 0)


WORTH = [
    {"w": _man(at), "W": _king(at), "b": -_man(63 - at), "B": -_king(at), EMPTY: 0}
    for at in range(64)
]


def choose(level: str, view: View, rng: Random) -> str:
    earlier = enumerate(reversed(view["seen"]), view["turn"] + 1)
    seen = [(board, ply % 2) for ply, board in earlier]
    strength = LEVELS[level].after(len(view["moves"]))
    return str(best_move(DraughtsTree(view["board"], view["turn"]), strength, rng, seen))


class DraughtsTree(Tree[Move]):
    def __init__(self, board: str, seat: int) -> None:
        self.board, self.seat = board, seat
        self.balance = sum(WORTH[square][board[square]] for square in DARK)
        self.compulsory = captures(board, seat)
        self.earlier: list[tuple[str, int, list[Move]]] = []

    def key(self) -> Hashable:
        return self.board, self.seat

    def moves(self) -> list[Move]:
        if self.compulsory:
            return sorted(self.compulsory, key=lambda move: -len(move.taken))
        return quiet_moves(self.board, self.seat)

    def push(self, move: Move) -> None:
        before = self.board
        self.earlier.append((before, self.balance, self.compulsory))
        self.board, self.seat = after(before, move), 1 - self.seat
        self.compulsory = captures(self.board, self.seat)
        self.balance += WORTH[move.path[-1]][self.board[move.path[-1]]]
        for square in (move.path[0], *move.taken):
            self.balance -= WORTH[square][before[square]]

    def pop(self) -> None:
        self.board, self.balance, self.compulsory = self.earlier.pop()
        self.seat = 1 - self.seat

    def value(self) -> int:
        board = self.board
        pieces = 64 - board.count(EMPTY)
        # A lead counts for more as pieces leave, so the leader exchanges.
        score = self.balance * (64 - pieces) // 40
        if pieces <= 4 and "W" in board and "B" in board:
            score //= 4  # A lone king usually holds the draw.
        return -score if self.seat else score

    def is_forced(self) -> bool:
        return bool(self.compulsory)

    def is_quiet(self, move: Move) -> bool:
        return not move.taken
