"""The move to advise: the expert's, unless a more natural one is nearly as good."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.engine.game import View
from games.rules.kon import odds
from games.rules.kon.coach.facts import Landing, landing
from games.rules.kon.expert.judge import Advice, expert, surely_collapses
from games.rules.kon.expert.table import action_of
from games.rules.kon.state import TARGET

NEARLY_EQUAL = 0.025
"""The share of a round's stake within which two moves count as equal."""
OF_THE_CHANCE = 0.1
"""A seat that has nearly lost has little to give up, so its margin is no more than this share."""


@dataclass(frozen=True)
class Choice:
    move: str
    equals: list[str]
    """The other moves that are nearly as good, or slightly better; the most natural first."""
    costs: dict[str, float]
    """The winning chance that each legal move gives up beside `move`; never below zero."""
    advice: Advice


def choose(view: View, legal: Sequence[str]) -> Choice:
    advice = expert().advise(view, legal)
    if odds.nothing_to_gain(view):
        return Choice(advice.move, [], advice.costs, advice)
    margin = min(NEARLY_EQUAL * advice.stake, OF_THE_CHANCE * advice.chance)
    near = [m for m in legal if advice.costs[m] <= margin and not surely_collapses(view, m)]
    move, *others = sorted(near, key=lambda m: (_oddness(view, m), advice.costs[m], m))
    equals = [other for other in others if action_of(other) != action_of(move)]
    costs = {m: max(cost - advice.costs[move], 0.0) for m, cost in advice.costs.items()}
    return Choice(move, equals, costs, advice)


def _oddness(view: View, move: str) -> int:
    """How far a move is from what a person would think of first."""
    if move in ("flip", "stop"):
        return 2 if move == "flip" or view["sums"][view["seat"]] > 10 else 5
    card: Landing = landing(view, move)
    if card.outcome == "golden":
        return 0
    if card.target != view["seat"]:
        return 1 if card.outcome == "falls" else 3
    if card.total == TARGET:
        return 1
    return 2 if card.verb == "play" else 4
