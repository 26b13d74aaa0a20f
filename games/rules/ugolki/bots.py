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
    masks,
    paths_among,
    result_among,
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


class _Gains(dict[Path, int]):
    """What each path gains for one seat. Sorting by a dictionary is quicker than by a function."""

    def __init__(self, costs: list[int]) -> None:
        self.costs = costs

    def __missing__(self, path: Path) -> int:
        gain = self[path] = self.costs[path[0]] - self.costs[path[-1]] if path else 0
        return gain


class UgolkiTree(Tree[Path]):
    def __init__(self, board: str, plies: int) -> None:
        hurry = 3 * max(0, plies // 2 - HURRY_FROM)
        costs = [
            _distance(at) + hurry * (6 - at // 8 - at % 8) * (at in HOMES[0]) for at in range(64)
        ]
        self.gains = (_Gains(costs), _Gains(costs[::-1]))
        left = [
            sum(cost for cost, piece in zip(gains.costs, board, strict=True) if piece == own)
            for gains, own in zip(self.gains, PIECES, strict=True)
        ]
        seat, held = plies % 2, masks(board)
        self.own, self.rival, self.plies = held[seat], held[1 - seat], plies
        self.lead = left[1 - seat] - left[seat]
        self.earlier: list[tuple[int, int, int, int]] = []

    def key(self) -> Hashable:
        return self.own, self.rival, self.plies

    def moves(self) -> list[Path]:
        gain = self.gains[self.plies % 2].__getitem__
        ranked = sorted(paths_among(self.own, self.own | self.rival), key=gain, reverse=True)[
            :WIDTH
        ]
        if ranked and gain(ranked[-1]) >= WORST_RETREAT:
            return ranked
        return [path for path in ranked if gain(path) >= WORST_RETREAT] or ranked or [()]

    def push(self, move: Path) -> None:
        own, rival, lead, plies = self.own, self.rival, self.lead, self.plies
        self.earlier.append((own, rival, lead, plies))
        self.own, self.rival = rival, own ^ (1 << move[0] | 1 << move[-1]) if move else own
        self.lead, self.plies = -lead - self.gains[plies % 2][move], plies + 1

    def pop(self) -> None:
        self.own, self.rival, self.lead, self.plies = self.earlier.pop()

    def value(self) -> int:
        return self.lead

    def verdict(self) -> int | None:
        # A game ends only with the first seat to move.
        if self.plies % 2 or not (ended := result_among(self.own, self.rival, self.plies)):
            return None
        return 0 if ended["winner"] is None else -WIN if ended["winner"] else WIN

    def is_quiet(self, move: Path) -> bool:
        # A race has no sudden gains to order first, and `moves` has pruned the late ones.
        return False

    def loud_and_quiet(self) -> tuple[list[Path], list[Path]]:
        return self.moves(), []
