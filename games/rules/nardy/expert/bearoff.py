"""The last few checkers, counted rather than estimated: a network blurs the final rolls.

Each side is taken to bear off in the fewest rolls on average, whatever the other does.
"""

import itertools
from functools import cache

import numpy as np

from games.rules.nardy.expert.boards import WIDTH, Array, Boards
from games.rules.nardy.expert.plays import ROLLS, WAYS, plays
from games.rules.nardy.position import CHECKERS, HOME, OFF

MOST = 6
"""Checkers left on each side."""
LONGEST = 2 * MOST + 1
"""No such side needs so many rolls."""
_DIGITS = (MOST + 1) ** np.arange(HOME)


def covers(boards: Boards) -> Array:
    """The indices of the boards on which both sides are that near the end."""
    rows = np.flatnonzero(np.minimum(boards[:, 0, OFF], boards[:, 1, OFF]) >= CHECKERS - MOST)
    return np.asarray(rows[~boards[rows, :, HOME + 1 :].any(axis=(1, 2))])


def wins(boards: Boards) -> Array:
    """The chance of each first side, which has just moved and so must need fewer rolls."""
    keys, needs = _rolls_needed()
    own, rival = needs[np.searchsorted(keys, _key(boards)).T]
    return np.asarray((own.cumsum(axis=1)[:, :-1] * rival[:, 1:]).sum(axis=1))


def _key(sides: Array) -> Array:
    return np.asarray(sides[..., 1 : HOME + 1] @ _DIGITS)


@cache
def _rolls_needed() -> tuple[Array, Array]:
    """The sides' sorted keys, and for each the chance of needing every number of rolls."""
    placings = itertools.combinations_with_replacement(range(HOME + 1), MOST)
    sides = np.array([np.bincount(places, minlength=WIDTH) for places in placings], np.int8)
    sides[:, OFF] += CHECKERS - MOST
    sides = sides[np.argsort(_key(sides))]
    keys, boards = _key(sides), np.stack([sides, np.zeros_like(sides)], axis=1)
    found = plays("short", boards.repeat(len(ROLLS), axis=0), np.tile(ROLLS, (len(sides), 1)))
    results = np.searchsorted(keys, _key(found.boards[:, 0]))
    average, odds = np.zeros(len(sides)), WAYS / WAYS.sum()
    for _ in range(LONGEST):
        best = results[found.best(-average[results])].reshape(len(sides), -1)
        average = (1 + average[best] @ odds) * (keys > 0)
    needs = np.zeros((len(sides), LONGEST))
    needs[0, 0] = 1
    for rolls in range(1, LONGEST):
        needs[1:, rolls] = needs[best[1:], rolls - 1] @ odds
    return keys, needs
