"""What the judges of the searched games share: scores as chances, and what a line wins or loses."""

import math
from abc import abstractmethod
from collections.abc import Sequence
from typing import TypeVar

from games.engine.review import Judge, Verdict, Words, words
from games.engine.search import DECIDED, KNOWN, WIN, Comparison
from games.engine.texts import N_

State = TypeVar("State")

SLIGHT = 0.02
"""A move that costs less than this has no reason that a player could check."""
LINE_PLIES, LINE_NODES = 8, 300
"""How far the play after a move is followed for a reason, and the nodes for each reply."""


class SearchJudge(Judge[State]):
    name = "search"
    title = N_("the site's own search")
    scale: float
    """The score at which the odds of winning are e to 1, a chance of 73%."""

    latest: tuple[State, str, Comparison[str]] | None = None
    """A reason is asked for right after its verdict, and needs the same search."""

    @abstractmethod
    def compare(self, state: State, move: str) -> Comparison[str]: ...

    @abstractmethod
    def explain(self, state: State, move: str, found: Comparison[str]) -> Sequence[Words]: ...

    def chance(self, score: int) -> float:
        if abs(score) > KNOWN:
            return float(score > 0)
        return 0.5 + math.tanh(score / self.scale / 2) / 2

    def weigh(self, state: State, seat: int, move: str) -> Verdict:
        found = self.compare(state, move)
        self.latest = state, move, found
        chance = self.chance(found.best_score)
        return Verdict(found.best, chance, chance - self.chance(found.score))

    def reason(self, state: State, seat: int, move: str, verdict: Verdict) -> Sequence[Words]:
        if verdict.cost < SLIGHT and verdict.chance < 1:
            return ()
        if self.latest and self.latest[:2] == (state, move):
            return self.explain(state, move, self.latest[2])
        return self.explain(state, move, self.compare(state, move))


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
        if (balance - start) * (end - start) > 0 and balance == balances[at + 1] == balances[
            at + 2
        ]:
            return at
    return 0
