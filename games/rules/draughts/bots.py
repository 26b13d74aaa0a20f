"""The computer's draughts: the shared search, counting men, kings and their squares."""

from collections.abc import Hashable, Mapping
from itertools import combinations, islice
from random import Random
from typing import Any

from games.engine.game import View
from games.engine.search import WIN, Strength, Tree, best_move, repeated, tabled
from games.rules.draughts import endings
from games.rules.draughts.board import DARK, EMPTY, PIECES, Move, after, captures_from, quiet_moves
from games.rules.draughts.endings import MATERIALS, SURE, Army
from games.rules.draughts.state import Counts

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
PHASE = 64
"""More plies than a table counts to a promotion, so that one man fewer is always progress."""
HOPE = 900
"""For more pieces than a table holds, of which some would beat the lone king by themselves."""
UNCOUNTED = Counts()
DARK_MASK = sum(1 << square for square in DARK)


def _man(square: int) -> int:
    return MAN + MAN_BY_RANK[square // 8] + MAN_BY_FILE[square % 8]


def _king(square: int) -> int:
    return KING + MAIN_DIAGONAL * (square % 9 == 0)


WORTH = [
    {"w": _man(at), "W": _king(at), "b": -_man(63 - at), "B": -_king(at), EMPTY: 0}
    for at in range(64)
]


def choose(level: str, view: View, rng: Random) -> str:
    tree = EndgameTree(view) if level == "hard" else DraughtsTree(view["board"], view["turn"])
    strength = LEVELS[level].after(len(view["moves"]))
    # A table's only winning move may lead back to where somebody has already been.
    seen = earlier_keys(view, 1 if tree.verdict() is None else 2)
    return str(best_move(tree, strength, rng, seen))


def earlier_keys(state: Mapping[str, Any], times: int) -> list[Hashable]:
    """Of the positions that have occurred so many times."""
    earlier = enumerate(reversed(state["seen"]), state["turn"] + 1)
    return repeated(((board, ply % 2) for ply, board in earlier), times)


class Position:
    """A board, with what the search asks about it."""

    def __init__(self, board: str, seat: int, own: int, rival: int, balance: int) -> None:
        self.board, self.seat, self.key = board, seat, (board, seat)
        self.own, self.rival, self.balance = own, rival, balance
        self.has_kings, self.counts = "W" in board or "B" in board, UNCOUNTED
        # Masks find the men that can capture. A shift over the edge meets a light square.
        empty = DARK_MASK ^ own ^ rival
        able = own & (
            (empty >> 7 & rival) >> 7
            | (empty >> 9 & rival) >> 9
            | (empty << 7 & rival) << 7
            | (empty << 9 & rival) << 9
        )
        at, king = -1, PIECES[seat][1]
        while self.has_kings and (at := board.find(king, at + 1)) >= 0:
            able |= 1 << at
        squares = []
        while able:
            squares.append((able & -able).bit_length() - 1)
            able &= able - 1
        self.compulsory = captures_from(board, squares) if squares else []

    def after(self, move: Move) -> "Position":
        (path, taken), before, rival = move, self.board, self.rival
        board, origin, end = after(before, move), path[0], path[-1]
        balance = self.balance + WORTH[end][board[end]] - WORTH[origin][before[origin]]
        for square in taken:
            balance -= WORTH[square][before[square]]
            rival ^= 1 << square
        following = Position(
            board, 1 - self.seat, rival, self.own ^ 1 << origin ^ 1 << end, balance
        )
        # No count matters without a king, and the first king starts them all afresh.
        is_counted = following.has_kings and self.counts is not UNCOUNTED
        following.counts = self.counts.after(before, move, board) if is_counted else self.counts
        return following


class DraughtsTree(Tree[Move]):
    def __init__(self, board: str, seat: int) -> None:
        own, rival = (
            sum(1 << at for at in DARK if board[at] in PIECES[side]) for side in (seat, 1 - seat)
        )
        self.at = Position(board, seat, own, rival, sum(WORTH[at][board[at]] for at in DARK))
        self.earlier: list[Position] = []

    def key(self) -> Hashable:
        return self.at.key

    def moves(self) -> list[Move]:
        at = self.at
        if len(at.compulsory) > 1:
            return sorted(at.compulsory, key=lambda move: -len(move.taken))
        return at.compulsory[:] or quiet_moves(at.board, at.seat)

    def loud_and_quiet(self) -> tuple[list[Move], list[Move]]:
        return (self.moves(), []) if self.at.compulsory else ([], self.moves())

    def push(self, move: Move) -> None:
        self.earlier.append(self.at)
        self.at = self.at.after(move)

    def pop(self) -> None:
        self.at = self.earlier.pop()

    def value(self) -> int:
        at = self.at
        pieces = (at.own | at.rival).bit_count()
        # A lead counts for more as pieces leave, so the leader exchanges.
        score = at.balance * (64 - pieces) // 40
        if pieces <= 4 and "W" in at.board and "B" in at.board:
            score //= 4  # A lone king usually holds the draw.
        return -score if at.seat else score

    def is_forced(self) -> bool:
        return bool(self.at.compulsory)

    def is_quiet(self, move: Move) -> bool:
        return not move.taken


class EndgameTree(DraughtsTree):
    """Knows the draws that count moves, and the tables of endings against a lone king."""

    def __init__(self, state: Mapping[str, Any]) -> None:
        super().__init__(state["board"], state["turn"])
        self.at.counts = Counts.of(state)

    def verdict(self) -> int | None:
        if not self.at.has_kings:
            return None
        board, seat, counts = self.at.board, self.at.seat, self.at.counts
        if counts.draw(board):
            return 0 if self.moves() else -WIN
        hunt = endings.hunt(board, seat)
        if hunt is None or hunt.army.material not in MATERIALS:
            return None
        cell = endings.outcome(hunt, counts)
        if cell in (0, -SURE):
            return cell and -WIN
        if (cell < 0) == hunt.lone_to_move and endings.is_held(board, seat, counts):
            return 0
        score = tabled(SURE - abs(cell) + PHASE * len(hunt.army.men))
        return score if cell > 0 else -score

    def value(self) -> int:
        hunt = endings.hunt(self.at.board, self.at.seat) if self.at.has_kings else None
        if hunt is None or len(hunt.army.kings) < 3:
            return super().value()
        kings, men = hunt.army
        sign = -1 if hunt.lone_to_move else 1
        best = max(
            sign * endings.outcome(hunt._replace(army=Army(some, ())), self.at.counts)
            for some in islice(combinations(kings, min(4, len(kings))), 5)
        )
        # The third king starts a count of moves, so the fourth must not be far behind.
        steps = 7 - men[-1] // 8 if men else 0
        return super().value() + sign * (HOPE - 20 * (SURE - best) if best > 0 else -60 * steps)
