"""Every play of many rolls at once. It repeats `turn` for speed, and a test holds the two equal."""

import itertools
from typing import NamedTuple

import numpy as np

from games.rules.nardy.expert.boards import WIDTH, Array, Boards, closed, holding, seen_across
from games.rules.nardy.position import BAR, BLOCK, CHECKERS, HEAD, HOME, OFF, across
from games.rules.nardy.steps import SHORTCUTS

ROLLS = [(high, low) for low, high in itertools.combinations_with_replacement(range(1, 7), 2)]
WAYS = np.array([len(set(roll)) for roll in ROLLS])
"""In how many of the 36 ways each roll can fall."""

_BEARS_OFF = np.array(
    [
        [home & 1 << min(die, max(home.bit_length() - 1, 0)) for home in range(2 << HOME)] + [0]
        for die in range(7)
    ],
    np.int32,
)
"""By the die and the points held: the point to bear off from. The last column is for not home."""
_FROM_HEAD = np.array(
    [sum(1 << HEAD - die * far for far in range(1, 5)) for die in range(7)], np.int32
)
"""The points that one checker needs to play a double from the head."""
_PLACE_KEYS, _HIT_KEYS = np.random.default_rng(0).integers(1 << 36, size=(2, WIDTH))
_ROLL_SHIFT = 41
"""A key is the roll's index above a hash of the steps, so sorting by key groups plays by roll."""


class Plays(NamedTuple):
    boards: Boards
    """After each play, with the player who made it first. Those of one roll stand together."""
    roll: Array
    """The index of the roll that each plays."""
    starts: Array
    """Where each roll's plays begin. A roll with no move has one, the pass."""

    def best(self, worth: Array) -> Array:
        """For each roll, the index of its play of the highest worth."""
        tops = np.flatnonzero(worth == np.maximum.reduceat(worth, self.starts)[self.roll])
        return tops[np.searchsorted(tops, self.starts)]


class _Turns(NamedTuple):
    """Turns in progress."""

    boards: Boards
    roll: Array
    key: Array
    die: Array
    """The one to play next."""
    spent: Array
    """The sum of the dice played."""
    head: Array
    """How many more checkers may leave the head."""

    def only(self, rows: Array) -> "_Turns":
        return _Turns(*(column.take(rows, axis=0) for column in self))


def plays(variant: str, boards: Boards, dice: Array) -> Plays:
    """The plays of each board's first side, with the pair of dice in the same row."""
    shut, double = closed(variant, boards)[:, 0], dice[:, 0] == dice[:, 1]
    both = dice[:, 0] + dice[:, 1]
    turns = _begun(boards, dice, shut)
    stages = [turns.only(np.arange(len(boards)))]
    for made in range(1, 5):
        turns = _stepped(variant, turns, shut)
        if made > 1:
            turns = turns.only(_distinct(turns.key))
        stages.append(turns)
        if made == 1:
            turns = turns._replace(die=both[turns.roll] - turns.die)
        elif made == 2:
            turns = turns.only(np.flatnonzero(double[turns.roll]))
    return _endings(variant, stages)


def _begun(boards: Boards, dice: Array, shut: Array) -> _Turns:
    """One turn for each order of the dice."""
    double = dice[:, 0] == dice[:, 1]
    stranded = (_FROM_HEAD[dice[:, 0]] & (shut | 1 << OFF)) != 0
    head = 1 + (double & stranded & (boards[:, 0, HEAD] == CHECKERS))
    roll = np.concatenate([np.arange(len(boards)), np.flatnonzero(~double)])
    die = np.concatenate([dice[:, 0], dice[~double, 1]]).astype(np.int32)
    key = (2 * roll + 1) << (_ROLL_SHIFT - 1)
    return _Turns(boards.take(roll, axis=0), roll, key, die, np.zeros_like(die), head[roll])


def _origins(variant: str, turns: _Turns, shut: Array) -> Array:
    own, die = holding(turns.boards, 1)[:, 0], turns.die
    origins = (own >> die & ~(shut | 1 << OFF)) << die
    origins |= _BEARS_OFF[die, np.minimum(own, 2 << HOME)]
    if variant == "short":
        return np.where(own >> BAR, origins & 1 << BAR, origins)
    origins = np.where(turns.head, origins, origins & ~(1 << HEAD))
    if variant == "quick":
        shortcut = np.isin(die, SHORTCUTS) & (own >> HEAD != 0)
        origins = np.where(shortcut, (~shut >> die & 1) << HEAD, origins)
    return origins


def _stepped(variant: str, before: _Turns, shut: Array) -> _Turns:
    origins = _origins(variant, before, shut[before.roll]).astype("<i4")
    found = np.flatnonzero(np.unpackbits(origins.view(np.uint8), bitorder="little").view(bool))
    origin = found & WIDTH - 1
    boards, roll, key, die, spent, head = before.only(found // WIDTH)
    target = np.maximum(origin - die, OFF)
    if variant == "quick":
        target = np.where((origin == HEAD) & np.isin(die, SHORTCUTS), die, target)
    cells, own = boards.reshape(-1), np.arange(len(boards)) * 2 * WIDTH
    cells[own + origin] -= 1
    cells[own + target] += 1
    key += _PLACE_KEYS[target] - _PLACE_KEYS[origin]
    if variant == "short":
        landing = own + WIDTH + across(variant, OFF) - target
        hit = np.flatnonzero((cells[landing] == 1) & (target != OFF))
        cells[landing[hit]] = 0
        cells[own[hit] + WIDTH + BAR] += 1
        key[hit] += _HIT_KEYS[target[hit]]
    else:
        head -= (origin == HEAD) & (target == HEAD - die)
    return _Turns(boards, roll, key, die, spent + die, head)


def _endings(variant: str, stages: list[_Turns]) -> Plays:
    """As many dice as possible, the higher if only one; or the last checker borne off."""
    most, kept = np.zeros(len(stages[0].roll), np.int32), []
    for made, turns in reversed(list(enumerate(stages))):
        spent = turns.spent
        if made and variant != "short":
            spent = np.where(_walls_in(variant, turns.boards), np.int32(-1), spent)
        np.maximum.at(most, turns.roll, spent)
        rows = np.flatnonzero((spent == most[turns.roll]) | (turns.boards[:, 0, OFF] == CHECKERS))
        kept.append((turns.boards.take(rows, axis=0), turns.key[rows]))
    boards, keys = map(np.concatenate, zip(*kept, strict=True))
    order = _distinct(keys)
    roll = keys[order] >> _ROLL_SHIFT
    return Plays(boards.take(order, axis=0), roll, np.searchsorted(roll, stages[0].roll))


def _walls_in(variant: str, boards: Boards) -> Array:
    own, rival = holding(boards, 1).T
    row = seen_across(variant, own) & (rival & -rival) - 1
    for _ in range(BLOCK - 1):
        row &= row >> 1
    return np.asarray(row != 0)


def _distinct(keys: Array) -> Array:
    """One index for each key, in the keys' order."""
    order = np.argsort(keys)
    return order[np.diff(keys[order], prepend=-1) != 0]
