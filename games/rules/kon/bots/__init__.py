"""Kon's computer players. Each sees only its seat's view."""

from collections.abc import Sequence
from random import Random

from games.engine.game import View
from games.rules.kon.bots import habits, planner
from games.rules.kon.expert.judge import expert


def choose(bot: str, view: View, legal: Sequence[str], rng: Random) -> str:
    if bot == "expert":
        return expert().advise(view, legal).move
    if bot == "hard":
        return planner.choose(view, legal)
    return habits.choose(habits.HABITS[bot], view, legal, rng)
