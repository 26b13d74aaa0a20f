"""What the network is told of a board whose first side has just moved.

Besides the checkers on each point, it gets what is slow to learn from them: the race, the shots
at blots, and how hemmed in each side is.
"""

import itertools

import numpy as np

from games.rules.nardy.expert.boards import (
    ON_POINTS,
    WIDTH,
    Array,
    Boards,
    closed,
    holding,
    seen_across,
)
from games.rules.nardy.position import BAR, CHECKERS, HEAD, HOME, OFF

STACKS = np.array(
    [(n == 1, n >= 2, n >= 3, max(n - 3, 0) / 3) for n in range(CHECKERS + 1)], np.float32
)
"""The inputs for one place, by the number of checkers on it."""
PLACES = BAR + 1
STACK_INPUTS = 2 * PLACES * STACKS.shape[1]
REACH = 12

_DICE = np.arange(1, 7, dtype=np.int32)[:, None, None]
_HOME_POINTS = (2 << HOME) - 2
_WASTE = {1: 2.0, 2: 1.2, 3: 0.5}
"""Roughly the pips that a checker on a low point wastes in bearing off."""
_HALF_ROLL = np.array([-4, 4], np.float32)
"""What being on roll is worth in pips, by side."""
_SUMS = np.array(
    [
        (at + _WASTE.get(at, 0), max(at - HOME, 0), max(at - 1, 0) // 6, at != OFF, max(at - 18, 0))
        for at in range(WIDTH)
    ],
    np.float32,
)


def _escapes() -> Array:
    """By which twelve points before a checker are closed: the share of rolls that it can play."""
    shut = np.arange(1 << REACH)
    rolls = np.zeros(len(shut), np.float32)
    for one, other in itertools.product(range(1, 7), repeat=2):
        first, second, last = (shut >> REACH - far & 1 == 0 for far in (one, other, one + other))
        rolls += (first | second) & last
    return rolls / 36


_ESCAPES = _escapes()


def inputs(variant: str, boards: Boards) -> Array:
    stacks = STACKS.take(boards[:, :, :PLACES], axis=0).reshape(len(boards), -1)
    return np.concatenate([stacks, traits(variant, boards)], axis=1)


def traits(variant: str, boards: Boards) -> Array:
    """The hand-made inputs. Each is worked out for both sides at once."""
    own, made, shut = holding(boards, 1), holding(boards, 2), closed(variant, boards)
    rear = np.frexp((own | 1).astype(np.float32))[1] - 1
    free = ~shut & ON_POINTS
    columns = [*_race(boards), *_blockade(own, shut, rear), rear / np.float32(HEAD)]
    if variant == "short":
        columns += _fight(boards, own, made, free, rear)
    else:
        columns += _room(own, made, free)
    return np.array(columns, np.float32).transpose(1, 0, 2).reshape(len(boards), -1)


def _count(points: Array) -> Array:
    return np.bitwise_count(points.view(np.uint32)).astype(np.float32)


def _race(boards: Boards) -> list[Array]:
    sums = _SUMS.T @ boards.reshape(-1, WIDTH).astype(np.float32).T
    pips, outside, crossings, left, far_back = sums.reshape(len(sums), -1, 2)
    to_finish = np.maximum(pips + 6, 3.5 * left + 3) + outside / 20
    to_save_mars = np.maximum(outside + 0.8 * crossings, 3.5 * crossings) + 5

    def lead(own: Array, rival: Array) -> Array:
        """Against the spread of a race of that length."""
        rival = rival[:, ::-1]
        return np.asarray(np.tanh((rival - own + _HALF_ROLL) / np.sqrt(own + rival) / 3))

    mars = (lead(to_finish, to_save_mars) + 1) * (left[:, ::-1] == CHECKERS)
    return [pips / 150, crossings / 20, left / 15, far_back / 30, lead(to_finish, to_finish), mars]


def _blockade(own: Array, shut: Array, rear: Array) -> list[Array]:
    ahead = shut & (1 << rear) - 1
    row: Array = ahead
    longest = np.zeros(own.shape, np.float32)
    for _ in range(6):
        longest += row != 0
        row = row & (row >> 1)

    def escapes(point: Array | int) -> Array:
        return _ESCAPES.take((shut.astype(np.int64) << REACH) >> point & (1 << REACH) - 1)

    front_of_home = np.minimum(escapes(22), escapes(20))
    return [longest**2 / 25, _count(ahead) / 8, escapes(rear), escapes(HEAD), front_of_home]


def _fight(boards: Boards, own: Array, made: Array, free: Array, rear: Array) -> list[Array]:
    on_bar, blots = boards[:, :, BAR], seen_across("short", (own & ~made)[:, ::-1])
    first = np.where(on_bar, 1 << BAR, own) >> _DICE & free
    movers = np.where(on_bar > 1, 0, np.where(first, first | own & ON_POINTS, 0))
    # By the two dice: the blots that a checker can land on.
    reached = (movers >> _DICE[:, None] | first) & blots
    for index in range(6):
        further = np.where(first[index], first[index] | own, 0)
        for _ in range(3):
            further = further >> index + 1 & free
            reached[index, index] |= further & blots
    reached |= reached.transpose(1, 0, 2, 3)

    def share(rolls: Array) -> Array:
        return np.asarray(rolls.view(np.uint8).sum(axis=(0, 1), dtype=np.uint8) / np.float32(24))

    shots, board = share(reached != 0), _count(made & _HOME_POINTS) ** 2 / 36
    contact = rear + rear[:, ::-1] > BAR
    builders = _count(own & 0b1111_1110_0000) + _count(holding(boards, 3) & 0b1_1111_0000)
    return [
        shots,
        share(reached >= 1 << 13),
        share(reached >= 1 << 19),
        share(reached & reached - 1 != 0),
        shots * board,
        board * contact,
        np.minimum(on_bar, 3) * board[:, ::-1],
        _count(blots & (1 << rear) - 1) / 3,
        _count(made >> 18 & 0b1111),
        builders / 6,
        (first == 0).sum(axis=0, dtype=np.float32) / 6,
        contact,
    ]


def _room(own: Array, made: Array, free: Array) -> list[Array]:
    """By the die, how many points can play it; and what can be played giving up no point."""
    playable, spare = own >> _DICE & free, made >> _DICE & free
    return [
        *np.minimum(_count(playable >> 3), 4) / 4,
        _count(spare & ~own).sum(axis=0) / 12,
        (spare >> 3 != 0).sum(axis=0, dtype=np.float32) / 6,
        _count(free >> 18) / 6,
        _count(own) / 10,
    ]
