"""Alpha-beta search for games of two players with nothing hidden and no chance.

It counts nodes, never seconds, so a bot's move depends only on its view and its `Random`.
"""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import filterfalse
from random import Random
from typing import Generic, TypeVar

Move = TypeVar("Move", bound=Hashable)

WIN = 1_000_000
DECIDED = WIN - 1000
"""A score beyond this is a forced result; a sooner win scores higher."""
KNOWN = 10_000
"""A score beyond this is a win that a table of endings vouches for."""
UNBOUNDED = 3 * WIN
DEEPEST = 60
OPENING_PLIES = 24
LATEST_PASS = 0.6
"""A pass that begins after this share of the nodes is cut short before it can change the move."""
SURE_PASSES, LATEST_PASS_IF_SURE = 4, 0.35
"""A move that so many passes in a row have chosen is seldom changed by the next."""


@dataclass(frozen=True)
class Strength:
    depth: int
    nodes: int
    noise: int = 0
    """Each first move is misjudged by up to this much, in the units of `Tree.value`."""
    slips: float = 0.0
    """The share of moves that are made at random."""
    opening_noise: int = 0
    """More noise while no one move matters much, so that a line that won cannot be replayed."""

    def after(self, plies: int) -> "Strength":
        in_opening = plies < OPENING_PLIES
        return replace(self, noise=max(self.noise, self.opening_noise)) if in_opening else self


class Tree(ABC, Generic[Move]):
    """A position that the search walks in place. Scores are for the side to move."""

    swing = 0
    """The most that a quiet move is expected to gain. With it the search skips unpromising lines,
    and so sees further, wherever `may_pass`."""

    @abstractmethod
    def key(self) -> Hashable:
        """Equal for positions that repeat each other."""

    @abstractmethod
    def moves(self) -> list[Move]:
        """The moves to try, the most promising first."""

    @abstractmethod
    def push(self, move: Move) -> None: ...

    @abstractmethod
    def pop(self) -> None: ...

    @abstractmethod
    def value(self) -> int: ...

    def verdict(self) -> int | None:
        """`WIN`, 0 or `-WIN` if the game is over whether or not a move is left; or `tabled`."""
        return None

    def stuck(self) -> int:
        """The score of having no move."""
        return -WIN

    def is_forced(self) -> bool:
        """Whether the side must answer a threat, so that `value` means nothing yet."""
        return False

    def is_quiet(self, move: Move) -> bool:
        return True

    def loud_and_quiet(self) -> tuple[list[Move], list[Move]]:
        """The `moves`, parted by `is_quiet`."""
        moves = self.moves()
        return list(filterfalse(self.is_quiet, moves)), list(filter(self.is_quiet, moves))

    def captures(self, needed: int) -> list[Move]:
        """The optional moves that may gain `needed` at once; tried beyond the full depth."""
        return []

    def may_pass(self) -> bool:
        """Whether some move is surely no worse than none."""
        return False

    def push_pass(self) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class Comparison(Generic[Move]):
    """The best move and its score, and the score of the move that was asked about."""

    best: Move
    best_score: int
    score: int


def tabled(distance: int) -> int:
    """The score of a win that a table puts so far off. One step outweighs any noise."""
    return 3 * KNOWN - 40 * distance


def best_move(
    tree: Tree[Move], strength: Strength, rng: Random, seen: Iterable[Hashable] = ()
) -> Move:
    """A return to a key in `seen` counts as a draw."""
    moves = tree.moves()
    if len(moves) == 1 or rng.random() < strength.slips:
        return rng.choice(moves)
    search = _Search(tree, strength.nodes, {*seen, tree.key()})
    bias = {move: rng.randint(0, strength.noise) for move in moves}
    chosen = []
    with search.budget():
        for depth in range(1, strength.depth + 1):
            score = search.rank(moves, bias, depth)
            chosen.append(moves[0])
            is_sure = chosen[-SURE_PASSES:] == [moves[0]] * SURE_PASSES
            spent = 1 - search.nodes_left / strength.nodes
            if abs(score) > DECIDED or spent > (LATEST_PASS_IF_SURE if is_sure else LATEST_PASS):
                break
    return moves[0]


def compare(
    tree: Tree[Move],
    move: Move,
    depths: Iterable[int],
    nodes: int,
    seen: Iterable[Hashable] = (),
    rival: Move | None = None,
) -> Comparison[Move]:
    """Both scores come from the last of the `depths` that was finished, so they can be compared.

    With a `rival`, no other move is tried, and so the same nodes go deeper.
    """
    others = tree.moves() if rival is None else [rival]
    moves = [move, *(other for other in others if other != move)]
    search, bias = _Search(tree, nodes, {*seen, tree.key()}), dict.fromkeys(moves, 0)
    found = Comparison(move, tree.value(), tree.value())
    with search.budget():
        for depth in depths:
            score = best_score = search.rank(moves, bias, depth)
            if moves[0] != move:
                score = search.rank([move], bias, depth)
            found = Comparison(moves[0], best_score, score)
            if score >= best_score:
                found = Comparison(move, score, score)
            if min(abs(score), abs(best_score)) > DECIDED:
                break
    return found


def repeated(keys: Iterable[Hashable], times: int) -> list[Hashable]:
    return [key for key, count in Counter(keys).items() if count >= times]


def line_from(tree: Tree[Move], move: Move, plies: int, nodes: int) -> list[Move]:
    """The move and the likely play after it, with so many nodes for each reply."""
    line = [move]
    tree.push(move)
    while len(line) < plies and tree.moves():
        line.append(best_move(tree, Strength(DEEPEST, nodes), Random(0)))
        tree.push(line[-1])
    for _move in line:
        tree.pop()
    return line


class _OutOfNodesError(Exception):
    def __init__(self, ply: int) -> None:
        self.ply = ply


class _Search(Generic[Move]):
    def __init__(self, tree: Tree[Move], nodes: int, seen: set[Hashable]) -> None:
        self.tree, self.nodes_left, self.seen = tree, nodes, seen
        self.known: dict[Hashable, tuple[int, int, int, Move]] = {}
        """By key: the depth searched, the score's lower and upper bounds, and the best move."""
        self.listed: dict[Hashable, tuple[list[Move], list[Move]]] = {}
        """By key: the loud and the quiet moves, which each deeper pass needs again."""
        self.cutoffs: defaultdict[Move, int] = defaultdict(int)

    @contextmanager
    def budget(self) -> Iterator[None]:
        """Stop when the nodes run out, and leave the tree where it was."""
        try:
            yield
        except _OutOfNodesError as stop:
            for _ply in range(stop.ply):
                self.tree.pop()

    def rank(self, moves: list[Move], bias: dict[Move, int], depth: int) -> int:
        """Keep the best move so far in front, so that a pass cut short still counts."""
        best = -2 * WIN
        for index, move in enumerate(list(moves)):
            floor = best - bias[move]
            self.tree.push(move)
            score = -self.score(depth - 1, -floor - 1, -floor, 1) if index else floor + 1
            if score > floor:
                score = -self.score(depth - 1, -2 * WIN, -floor, 1)
            self.tree.pop()
            if score > floor:
                best = score if abs(score) > DECIDED else score + bias[move]
                moves.insert(0, moves.pop(index))
        return best

    def score(self, depth: int, alpha: int, beta: int, ply: int) -> int:
        self.nodes_left -= 1
        if self.nodes_left < 0:
            raise _OutOfNodesError(ply)
        tree = self.tree
        key = tree.key()
        if key in self.seen:
            return 0
        if (verdict := tree.verdict()) is not None:
            return _delayed(verdict, ply)
        if ply >= DEEPEST:
            return tree.value()
        forced = tree.is_forced()
        if depth <= 0 and not forced:
            value = tree.value()
            return value if value >= beta else self._settle(value, alpha, beta, ply)
        favourite = None
        if known := self.known.get(key):
            searched, lower, upper, favourite = known
            if searched >= depth and (lower >= beta or lower == upper):
                return lower
            if searched >= depth and upper <= alpha:
                return upper
        futile = False
        if (
            tree.swing
            and beta - alpha == 1
            and abs(beta) < KNOWN
            and not forced
            and tree.may_pass()
        ):
            value = tree.value()
            if (bound := self._far_ahead(value, depth, beta, ply)) is not None:
                return bound
            futile = depth <= 2 and value + tree.swing * depth <= alpha
        moves = self._ordered(key, favourite)
        if not moves:
            return _delayed(tree.stuck(), ply)
        self.seen.add(key)
        best, move = self._best_of(moves, depth, alpha, beta, ply, forced, futile)
        self.seen.remove(key)
        # A forced result's score depends on the ply, so only its move is worth keeping.
        is_open = -DECIDED < best < DECIDED
        lower = best if is_open and best > alpha else -UNBOUNDED
        upper = best if is_open and best < beta else UNBOUNDED
        self.known[key] = depth, lower, upper, move
        return best

    def _far_ahead(self, value: int, depth: int, beta: int, ply: int) -> int | None:
        """A score of at least `beta`, if the side has so much to spare or could even pass."""
        tree = self.tree
        if depth <= 2 and value - tree.swing * depth >= beta:
            return value - tree.swing * depth
        if depth == 1 or value < beta:
            return None
        tree.push_pass()
        score = -self.score(depth - 3, -beta, 1 - beta, ply + 1)
        tree.pop()
        return beta if score >= beta else None

    def _ordered(self, key: Hashable, favourite: Move | None) -> list[Move]:
        """The last pass's best, the loud moves, and the quiet ones that refuted most."""
        if (listed := self.listed.get(key)) is None:
            listed = self.listed[key] = self.tree.loud_and_quiet()
        loud, quiet = listed
        moves = (
            loud + sorted(quiet, key=self.cutoffs.__getitem__, reverse=True) if quiet else loud[:]
        )
        if favourite is not None:
            moves.remove(favourite)
            moves.insert(0, favourite)
        return moves

    def _best_of(
        self,
        moves: list[Move],
        depth: int,
        alpha: int,
        beta: int,
        ply: int,
        forced: bool,
        futile: bool,
    ) -> tuple[int, Move]:
        tree, best, best_move = self.tree, -2 * WIN, moves[0]
        rest, prunes = depth if forced and depth > 0 else depth - 1, tree.swing
        for index, move in enumerate(moves):
            quiet = tree.is_quiet(move)
            tree.push(move)
            harmless = quiet and not (prunes and tree.is_forced())
            score = alpha if index and futile and harmless else alpha + 1
            if index and depth > 1 and score > alpha:
                # A late move is probably worse: prove that cheaply, and look again if it is not.
                late = harmless and not forced and index >= 3
                score = -self.score(rest - late, -alpha - 1, -alpha, ply + 1)
            if score > alpha:
                score = -self.score(rest, -beta, -alpha, ply + 1)
            tree.pop()
            if score > best:
                best, best_move = score, move
                if best >= beta:
                    if quiet and depth > 0:
                        self.cutoffs[move] += depth * depth
                    break
                if best > alpha:
                    alpha = best
        return best, best_move

    def _settle(self, best: int, alpha: int, beta: int, ply: int) -> int:
        """Play out the exchanges, so that no position is judged in the middle of one."""
        tree = self.tree
        for move in tree.captures(alpha - best):
            tree.push(move)
            best = max(best, -self.score(0, -beta, -max(alpha, best), ply + 1))
            tree.pop()
            if best >= beta:
                break
        return best


def _delayed(result: int, ply: int) -> int:
    return result - ply if result > 0 else result + ply if result < 0 else 0
