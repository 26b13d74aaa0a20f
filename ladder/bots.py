"""The bots' fixed ratings, which `benchmarks.bot_ratings` measures, and picking rivals by them."""

import json
import math
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from random import Random

from django.utils.translation import gettext as _

from core.problems import Problem
from ladder.ladders import ladders

MEASUREMENTS = Path(__file__).with_name("bot_ratings.json")
LEAST_REACH = 200
"""Wins over any bot can lift a player this far above it, where they would win four in five."""
VARIETY = 60
"""A bot that is this much further from the aim is picked e times less often."""


@cache
def ratings(key: str) -> dict[str, int]:
    """By level, blend or style. On a ladder that has not been measured there are none."""
    ladder = json.loads(MEASUREMENTS.read_text()).get(key, {"bots": {}})
    return {name: bot["rating"] for name, bot in ladder["bots"].items()}


def measured(key: str) -> dict[str, int]:
    """The ratings, for a game that is about to begin."""
    if not ratings(key).keys() >= {*ladders()[key].game.rungs, *ladders()[key].game.styles}:
        raise Problem("bad_request", _("The bots of this game have no ratings yet."))
    return ratings(key)


def ceiling(key: str, rivals: Iterable[str]) -> int | None:
    """How high wins over these bots can lift a rating, so that easy wins are not worth piling up.

    It is the rating of the rung above the strongest of them. Over the top rung there is none.
    """
    rated, rungs = ratings(key), ladders()[key].game.rungs if key in ladders() else ()
    # A bot or a ladder may have been retired while the game went on.
    strongest = max((rated[bot] for bot in rivals if bot in rated), default=math.inf)
    above = [rated[rung] for rung in rungs if rated[rung] > strongest]
    return max(min(above), int(strongest) + LEAST_REACH) if above else None


def pick(key: str, rating: int, aim: float, count: int, rng: Random) -> list[str]:
    """Bots near the `aim`, different if there are enough. Beating the first raises the `rating`."""
    rated = measured(key)
    choices = [bot for bot in rated if (ceiling(key, [bot]) or math.inf) > rating]
    picked: list[str] = []
    for _seat in range(count):
        gaps = [abs(rated[bot] - aim) for bot in choices]
        picked += rng.choices(choices, [math.exp((min(gaps) - gap) / VARIETY) for gap in gaps])
        choices = [bot for bot in rated if bot not in picked] or list(rated)
    return picked
