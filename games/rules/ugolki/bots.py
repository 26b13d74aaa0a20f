"""The computer's ugolki: the shared search, counting how far each piece has left to go."""

from collections.abc import Hashable
from random import Random

from games.engine.game import View
from games.engine.search import WIN, Strength, Tree, best_move
from games.rules.ugolki.board import (
    HOMES,
    LEAVE_HOME_BY,
    PIECES,
    Path,
    after,
    paths,
    result,
    spelled,
)

LEVELS = {
    "easy": Strength(depth=1, nodes=200, noise=40),
    "medium": Strength(depth=1, nodes=200, noise=6),
    "hard": Strength(depth=7, nodes=24_000, noise=2, opening_noise=12),
}
HURRY_FROM = LEAVE_HOME_BY - 18
"""From this move on, each move makes a piece at home cost more."""
WORST_RETREAT = -6
WIDTH = 12
"""Only so many of the moves that gain most are searched."""


def _distance(square: int) -> int:
    """For seat 0. Pieces are drawn to the corner's near tip and then deeper, so none is stuck."""
    rank, file = divmod(square, 8)
    outside = max(0, 5 - rank) + max(0, 5 - file)
    to_far_tip = 14 - rank - file
    if not outside:
        return 3 * to_far_tip
    # The square of the distance keeps stragglers from being left with nothing to jump over.
    return 14 + 9 * outside + outside**2 // 2 + 2 * abs(rank - file)


def choose(level: str, view: View, rng: Random) -> str:
    plies = len(view["moves"])
    return spelled(best_move(UgolkiTree(view["board"], plies), LEVELS[level].after(plies), rng))


class UgolkiTree(Tree[Path]):
    def __init__(self, board: str, plies: int) -> None:
        hurry = 3 * max(0, plies // 2 - HURRY_FROM)
        costs = [
            _distance(at) + hurry * (6 - at // 8 - at % 8) * (at in HOMES[0]) for at in range(64)
        ]
        self.costs = (costs, costs[::-1])
        left = [
            sum(cost for cost, piece in zip(self.costs[seat], board, strict=True) if piece == own)
            for seat, own in enumerate(PIECES)
        ]
        self.board, self.plies = board, plies
        self.lead = left[1 - plies % 2] - left[plies % 2]
        self.earlier: list[tuple[str, int]] = []

    def key(self) -> Hashable:
        return self.board, self.plies

    def moves(self) -> list[Path]:
        ranked = sorted(paths(self.board, self.plies % 2), key=self._gain, reverse=True)[:WIDTH]
        return [path for path in ranked if self._gain(path) >= WORST_RETREAT] or ranked or [()]

    def push(self, move: Path) -> None:
        self.earlier.append((self.board, self.lead))
        self.board, self.lead = after(self.board, move), -self.lead - self._gain(move)
        self.plies += 1

    def pop(self) -> None:
        self.board, self.lead = self.earlier.pop()
        self.plies -= 1

    def value(self) -> int:
        return self.lead

    def verdict(self) -> int | None:
        ended = result(self.board, self.plies)
        if ended is None:
            return None
        return 0 if ended["winner"] is None else WIN if ended["winner"] == self.plies % 2 else -WIN

    def is_quiet(self, move: Path) -> bool:
        # A race has no sudden gains to order first, and `moves` has pruned the late ones.
        return False

    def _gain(self, path: Path) -> int:
        costs = self.costs[self.plies % 2]
        return costs[path[0]] - costs[path[-1]] if path else 0
