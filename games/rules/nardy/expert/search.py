"""The expert's choice: the network sifts the plays, and follows the best through every roll."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from games.rules.nardy import judgement
from games.rules.nardy.expert import network
from games.rules.nardy.expert.boards import Array, Boards, boards_of, turned
from games.rules.nardy.expert.plays import ROLLS, WAYS, Plays, plays
from games.rules.nardy.expert.stakes import Stakes
from games.rules.nardy.position import CHECKERS, OFF
from games.rules.nardy.turn import Turn

WIDTH, MARGIN = 8, 0.06
"""At most so many plays are followed, and only those so near the best at first sight."""
MOST_REPLIES = 30_000
"""Where the rival has very many plays, fewer are followed, so as to keep to about this number."""
EVEN = 2e-5
"""The network cannot tell plays this near apart, as in a decided game."""


class Advice(NamedTuple):
    best: str
    chances: dict[str, float]
    """Of winning the match, after each play that was followed."""


def advise(turn: Turn, stakes: Stakes, also: Collection[str] = ()) -> Advice:
    """The plays in `also` are valued too, but do not change which is called best."""
    variant, names = turn.variant, list(turn.plays)
    boards = boards_of(turn.plays.values())
    glance = stakes.appeal(network.chances(variant, boards))
    natural = np.array([judgement.race(position.own) for position in turn.plays.values()])
    order = np.argsort(-(glance + EVEN * natural), kind="stable")
    width = np.clip(MOST_REPLIES // len(replies(variant, boards[order[:1]]).roll), 2, WIDTH)
    rows = [row for row in order[:width] if glance[row] >= glance.max() - MARGIN]
    contenders = len(rows)
    rows += sorted({names.index(play) for play in also} - set(rows))
    found = after_reply(variant, boards[rows], stakes)
    best = rows[np.argmax((stakes.appeal(found) + EVEN * natural[rows])[:contenders])]
    chances = zip(rows, stakes.chance(found).tolist(), strict=True)
    return Advice(names[best], {names[row]: chance for row, chance in chances})


def replies(variant: str, boards: Boards) -> Plays:
    """The second side's plays of each of the `ROLLS`, board after board."""
    dice = np.tile(ROLLS, (len(boards), 1))
    return plays(variant, turned(boards).repeat(len(ROLLS), axis=0), dice)


def by_roll(variant: str, boards: Boards, stakes: Stakes) -> Array:
    """By board and roll, the chances of the side that has just moved after the best reply."""
    found = replies(variant, boards)
    chances = network.chances(variant, found.boards)
    best = chances[found.best(stakes.for_rival().appeal(chances))]
    return network.for_rival(best).reshape(len(boards), len(ROLLS), -1)


def after_reply(variant: str, boards: Boards, stakes: Stakes) -> Array:
    found = WAYS @ by_roll(variant, boards, stakes) / WAYS.sum()
    if (won := boards[:, 0, OFF] == CHECKERS).any():
        found[won] = network.chances(variant, boards[won])
    return np.asarray(found)
