"""The deal of the day."""

from games.engine.game import Daily
from games.engine.texts import N_
from games.rules.kon.state import KonState, living

MOST_FOR_LASTING = 14
WIN = 30


def score(state: KonState, seat: int) -> int:
    """Any win is worth more than any loss, and dragging a won game out only costs points."""
    if living(state) == [seat]:
        return max(WIN - state["round"], MOST_FOR_LASTING + 1)
    last_round = state["out_in"][seat] or state["round"]
    return min(last_round, MOST_FOR_LASTING)


DAILY = Daily(
    title=N_("Deal of the day"),
    options={"chips": 4, "ante_every": 2},
    bots=("bully", "medium"),
    score=score,
    scoring=N_(
        "A win scores 30 less its rounds (at least 15); a loss, a point a round (at most 14)."
    ),
)
