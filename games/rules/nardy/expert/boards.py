"""Thousands of positions at once, as arrays.

A board is two sides of 32 counts, numbered as in `position`. A set of points is a 32-bit mask.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.rules.nardy.position import BAR, HEAD, OFF, Position
from games.rules.nardy.steps import RIVALS_ALONE

Array = NDArray[Any]
Boards = NDArray[np.int8]

WIDTH = 32
ON_POINTS = (1 << BAR) - 2
HALF = 13
_MIRRORED = np.array([int(f"{bits:013b}"[::-1], 2) for bits in range(1 << HALF)], np.int32)


def boards_of(positions: Iterable[Position]) -> Boards:
    sides = np.array([(own, rival) for _, own, rival in positions], np.int8)
    return np.pad(sides, ((0, 0), (0, 0), (0, WIDTH - BAR - 1)))


def turned(boards: Boards) -> Boards:
    """As the other player sees them."""
    return np.ascontiguousarray(boards[:, ::-1])


def holding(boards: Boards, least: int) -> Array:
    """For each side of each board, the points and the bar if they hold so many checkers."""
    bits = np.packbits(boards.reshape(-1) >= least, bitorder="little")
    return bits.view("<i4").reshape(-1, 2) & ~(1 << OFF)


def seen_across(variant: str, points: Array) -> Array:
    """The same points by the other player's numbers."""
    points = points & ON_POINTS
    if variant == "short":
        low, high = points & (1 << HALF) - 1, points >> HALF
        return np.asarray(_MIRRORED.take(low) << HALF | _MIRRORED.take(high))
    return (points >> HALF << 1) | (points & (1 << HALF) - 1) << HEAD // 2


def closed(variant: str, boards: Boards) -> Array:
    """For each side of each board, the points on which it cannot land."""
    held = seen_across(variant, holding(boards, 2 if variant == "short" else 1)[:, ::-1])
    return held | sum(1 << point for point in RIVALS_ALONE) if variant == "quick" else held
