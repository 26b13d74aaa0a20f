"""Kon's computer players. Each sees only its seat's view."""

from collections.abc import Sequence
from random import Random

from games.engine.game import View
from games.rules.kon import planner
from games.rules.kon.bots import habits
from games.rules.kon.expert.judge import expert

BLUNDER = 0.2
"""The share of a round's stake past which the expert overrules the hard level's plan."""


def choose(bot: str, view: View, legal: Sequence[str], rng: Random) -> str:
    if bot == "expert":
        return expert().advise(view, legal).move
    if bot == "hard":
        planned, advice = planner.choose(view, legal), expert().advise(view, legal)
        return advice.move if advice.costs[planned] > BLUNDER * advice.stake else planned
    return habits.choose(habits.HABITS[bot], view, legal, rng)
