"""What the judges of the searched games share: scores as chances, and what a line wins or loses."""

import json
import math
from abc import abstractmethod
from collections.abc import Sequence
from functools import lru_cache
from statistics import median
from typing import Any, TypeVar

from games.engine.review import Judge, Turn, Verdict, Words, words
from games.engine.search import DECIDED, KNOWN, WIN, Comparison
from games.engine.texts import N_

State = TypeVar("State")

SLIGHT = 0.02
"""A move that costs less than this has no reason that a player could check."""
LINE_PLIES, LINE_NODES = 8, 300
"""How far the play after a move is followed for a reason, and the nodes for each reply."""
SUSPECT = 0.04
"""A move that seems to cost this much gets a deeper look."""
PLAIN, DOUBT = 0.1, 0.2
"""A mistake must cost so much even if its score is too low by this share of the judge's scale."""
HOPELESS, LOPSIDED = 0.05, 4
"""No mate counts against a smaller chance, and no loss beyond so many times the judge's scale."""
UNMARKED, MARKED = 0.045, 0.06
"""Costs just under and over that of an inaccuracy."""
HINDSIGHT_PLIES = 8


class SearchJudge(Judge[State]):
    """A small search errs, so it marks a move only if a deeper look and the game's course agree."""

    name = "search"
    title = N_("the site's own search")
    version = 2
    is_slow = True
    scale: float
    """The score at which the odds of winning are e to 1, a chance of 73%."""
    glance_nodes: int
    first_nodes: int
    deeper_nodes: int
    last_nodes: int
    """For the played move and the one that seems best, alone."""

    latest: tuple[State, str, Comparison[str]] | None = None
    """A reason is asked for right after its verdict, and needs the same search."""

    @abstractmethod
    def compare(self, state: State, move: str, nodes: int, rival: str = "") -> Comparison[str]:
        """The move against the `rival`, or against all the others."""

    @abstractmethod
    def explain(self, state: State, move: str, found: Comparison[str]) -> Sequence[Words]: ...

    def chance(self, score: float) -> float:
        if abs(score) > KNOWN:
            return float(score > 0)
        return 0.5 + math.tanh(score / self.scale / 2) / 2

    def weigh(self, state: State, seat: int, move: str) -> Verdict:
        return self.weigh_played(Turn(state, seat, move), ())

    def advise(self, state: State, seat: int, legal: Sequence[str]) -> tuple[str, float]:
        found = self.compare(state, legal[0], self.deeper_nodes)
        return found.best, self.chance(found.best_score)

    def glance(self, state: State, seat: int, legal: Sequence[str]) -> float:
        return self.chance(self.compare(state, legal[0], self.glance_nodes).best_score)

    def weigh_played(self, turn: Turn[State], sequel: Sequence[Turn[State]]) -> Verdict:
        found, doubt = self._first_look(turn), DOUBT * self.scale
        later = [self._best_for(turn.seat, following) for following in sequel[:2]]
        if self.loss(found.best_score, min([found.score, *later])) >= SUSPECT:
            found = self.compare(turn.state, turn.move, self.deeper_nodes)
            if self.loss(found.best_score, found.score + doubt / 2) >= SUSPECT:
                found = self.compare(turn.state, turn.move, self.last_nodes, found.best)
        best, score = found.best_score, float(found.score)
        if sequel and max(abs(best), abs(score)) < KNOWN and self.loss(best, score) > PLAIN:
            score = max(score, self._in_hindsight(turn.seat, sequel[:HINDSIGHT_PLIES]))
        cost = max(0.0, self.chance(best) - self.chance(score))
        if self.loss(best, score + doubt) <= PLAIN:
            return self.verdict(turn, found, min(cost, UNMARKED), is_mistake=False)
        return self.verdict(turn, found, cost, is_mistake=True)

    def verdict(
        self, turn: Turn[State], found: Comparison[str], cost: float, is_mistake: bool
    ) -> Verdict:
        """A mistake that costs little is graded against the little that was at stake."""
        self.latest = turn.state, turn.move, found
        stake = min(1, cost / MARKED) if is_mistake else 1
        best = found.best if cost else turn.move
        return Verdict(best, self.chance(found.best_score), cost, stake)

    def reason(self, state: State, seat: int, move: str, verdict: Verdict) -> Sequence[Words]:
        if verdict.cost < SLIGHT * verdict.stake and verdict.chance < 1:
            return ()
        if not self.latest or self.latest[:2] != (state, move):
            self.weigh(state, seat, move)
        assert self.latest
        return self.explain(*self.latest)

    def is_grave(self, best: float, score: float) -> bool:
        """A forced win missed or allowed, or a big loss, counts even in a one-sided game."""
        limit = LOPSIDED * self.scale
        if best > KNOWN >= score:
            return score < limit
        if score < -KNOWN:
            return self.chance(best) > HOPELESS
        return min(best, limit) - max(score, -limit) > self.scale

    def loss(self, best: float, score: float) -> float:
        return 1 if self.is_grave(best, score) else self.chance(best) - self.chance(score)

    def _first_look(self, turn: Turn[State]) -> Comparison[str]:
        return _remembered(type(self), json.dumps(turn.state), turn.move)

    def _best_for(self, seat: int, turn: Turn[State]) -> int:
        return self._first_look(turn).best_score * (1 if turn.seat == seat else -1)

    def _in_hindsight(self, seat: int, sequel: Sequence[Turn[State]]) -> float:
        """The seat's score as the next moves show it, less what their own errors changed.

        A sacrifice's score recovers with no error by the rival, and an unpunished blunder's by one.
        """
        scores, errors, limit = [], 0.0, 5.5 * self.scale
        for turn in sequel:
            found, sign = self._first_look(turn), 1 if turn.seat == seat else -1
            best, played = (max(-limit, min(limit, s)) for s in (found.best_score, found.score))
            scores.append(sign * best + errors)
            errors += sign * (best - played)
        return median(scores)


@lru_cache(maxsize=64)
def _remembered(judge: type[SearchJudge[Any]], state: str, move: str) -> Comparison[str]:
    """Each position is looked at for the moves before it too, often in another piece of work."""
    return judge().compare(json.loads(state), move, judge.first_nodes)


def moves_to_win(score: int) -> int | None:
    """How many moves the winner needs, if the score is a forced win for the side that has it."""
    return (WIN - score + 1) // 2 if score > DECIDED else None


def forced_reasons(found: Comparison[str]) -> list[Words]:
    """Where the search sees to the end of the game."""
    said = []
    if moves_to_win(found.best_score):
        said.append(words(N_("%(move)s would have won by force."), move=found.best))
    if moves_to_win(-found.score):
        said.append(words(N_("After this move the rival wins by force.")))
    return said


def ending_reason(found: Comparison[str], best: str) -> list[Words]:
    """Where a table of endings shows that the move changed the result."""
    if found.best_score > KNOWN >= found.score:
        return [
            words(N_("This ending was won with best play, beginning with %(move)s."), move=best)
        ]
    if found.score < -KNOWN <= found.best_score:
        return [words(N_("The ending is now lost against best play."))]
    return []


def settling(balances: Sequence[int]) -> int:
    """After how many moves a line's gain or loss of material is plain; 0 if it has none.

    `balances` has the material before the line and after each move. A change counts once it has
    stood for two more moves, and only if the line ends on the same side of where it began.
    """
    start, end = balances[0], balances[-1]
    for at, balance in enumerate(balances[:-2]):
        has_stood = balance == balances[at + 1] == balances[at + 2]
        if has_stood and (balance - start) * (end - start) > 0:
            return at
    return 0
