"""What the game on the board is worth in its match."""

from functools import cache
from typing import NamedTuple

import numpy as np

from games.rules.nardy.expert.boards import Array
from games.rules.nardy.expert.network import LOSE_MARS, WIN, WIN_MARS
from games.rules.nardy.state import MARS_POINTS, NardyState

MARS_SHARE = {"short": 0.25, "long": 0.26, "quick": 0.16}
"""Of the games that the networks play against themselves."""
PRIDE = 0.002
"""A mars counts for this share of a win even where it changes nothing, as it does for people."""


class Stakes(NamedTuple):
    """A player's chance of winning the match after each ending of this game."""

    win: float
    win_mars: float
    loss: float
    loss_mars: float

    @property
    def size(self) -> float:
        return self.win - self.loss

    def for_rival(self) -> "Stakes":
        return Stakes(1 - self.loss, 1 - self.loss_mars, 1 - self.win, 1 - self.win_mars)

    def chance(self, found: Array) -> Array:
        """Of winning the match, from the chances in this game."""
        weights = [self.size, self.win_mars - self.win, self.loss_mars - self.loss]
        return np.asarray(np.clip(self.loss + found @ np.array(weights), 0, 1))

    def appeal(self, found: Array) -> Array:
        """What the expert plays for, in wins of this game."""
        pride = PRIDE * (found[..., WIN_MARS] - found[..., LOSE_MARS])
        return np.asarray(self.chance(found) / self.size + pride)


@cache
def match_chance(variant: str, needed: int, rival_needs: int) -> float:
    """Between equal players, before a game, by the points that each still needs."""
    if min(needed, rival_needs) <= 0:
        return float(needed <= 0)
    mars = MARS_SHARE[variant] / 2
    even_game = np.zeros(3)
    even_game[[WIN, WIN_MARS, LOSE_MARS]] = 0.5, mars, mars
    return float(stakes_at(variant, needed, rival_needs).chance(even_game))


def stakes_at(variant: str, needed: int, rival_needs: int) -> Stakes:
    return Stakes(
        *(match_chance(variant, needed - won, rival_needs) for won in (1, MARS_POINTS)),
        *(match_chance(variant, needed, rival_needs - lost) for lost in (1, MARS_POINTS)),
    )


def standing(state: NardyState, seat: int) -> tuple[str, int, int]:
    """The arguments of `match_chance` and `stakes_at` for a seat."""
    options, score = state["options"], state["score"]
    return options["variant"], options["points"] - score[seat], options["points"] - score[1 - seat]
