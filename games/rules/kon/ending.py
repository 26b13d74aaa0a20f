"""What chips are worth in a game of so many rounds, where only the last count decides."""

from collections.abc import Sequence
from math import exp, sqrt

from games.engine.game import View
from games.engine.options import Options
from games.rules.kon import odds
from games.rules.kon.state import ante, round_limit

SPREAD = 1.0
SIDE_CHIPS = 0.8
"""A round moves a stack by about its ante and this, for topples and exactly 21. Both figures are
checked by `benchmarks.kon_party`."""


def chances(chips: Sequence[int], played: int, options: Options) -> list[float]:
    """Each seat's share of the victory, by the stacks after so many rounds."""
    coming = range(played + 1, round_limit(options) + 1)
    variance = len(chips) * sum((ante(number, options) + SIDE_CHIPS) ** 2 for number in coming)
    spread, most = SPREAD * sqrt(variance), max(chips)
    claims = [exp((stack - most) / spread) if spread else stack == most for stack in chips]
    return [claim / sum(claims) for claim in claims]


def paid(view: View, winner: int | None, ochko: bool = False) -> list[int]:
    """The stacks if the round ended now, with this winner or with none."""
    chips: list[int] = list(view["chips"])
    if winner is None:
        return chips
    for seat, stack in enumerate(view["chips"]):
        if seat != winner:
            due = stack if seat in view["honour"] else min(stack, ochko)
            chips[seat] -= due
            chips[winner] += due
    chips[winner] += view["pot"]
    return chips


def needs_ochko(view: View) -> bool:
    """Whether it is the last round, and the pot takes first place only with the chips for 21."""
    seat = view["seat"]
    if view["round"] != round_limit(view["options"]):
        return False
    plain, exact = paid(view, seat), paid(view, seat, ochko=True)
    return plain[seat] < max(plain) and exact[seat] == max(exact) and odds.ochko_bonus(view) > 0
