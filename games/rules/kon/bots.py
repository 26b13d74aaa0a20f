"""Kon's computer players. Each sees only its seat's view."""

from collections.abc import Sequence
from random import Random

from games.engine.game import View
from games.rules.kon.state import TARGET, points


def choose(bot: str, view: View, legal: Sequence[str], rng: Random) -> str:
    total = view["sums"][view["seat"]]
    if total <= 10 and "flip" in legal:
        return "flip"
    fitting = [card for card in view["hand"] if total + points(card) <= TARGET]
    return f"play {max(fitting, key=points)}" if fitting else "stop"
