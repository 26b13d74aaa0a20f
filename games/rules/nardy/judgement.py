"""What a position is worth to the player who has just moved, in about a pip's units."""

import itertools
from collections.abc import Iterable

from games.rules.nardy.position import (
    BAR,
    HEAD,
    HOME,
    OFF,
    POINTS,
    Position,
    Side,
    across,
    pips,
    rearmost,
)

DIE = range(1, 7)
POINT_WORTH = (0, 1, 2.5, 4.5, 7, 9, 9, 6, 5, 3, 2.5, 2, 1, 2.5, 1, 1, 1, 1, 4, 4, 6, 5, 3, 2, 1)
"""Of a point made in short nardy, by its number."""
OUTFIELD_WORTH = (0, 0, 0, 1, 1, 2, 2, 3, 3, 3, 3, 2, 0, 2, 3, 4, 4, 5, 5, 5, 4, 3, 2, 1, 0)
"""Of a point held in long nardy: the roads out of both heads matter most."""
HEAD_WORTH = {"long": -5, "quick": 8}
"""Of a checker on the head, where in quick nardy it waits for a shortcut home."""


def rough(position: Position) -> float:
    """A casual player's view: hit, make points, leave few blots, get home."""
    variant, own, rival = position
    if variant == "short":
        shape = sum(2 if count > 1 else -count for count in own[1:BAR])
        return pips(rival) + shape + race(own) / 2
    return race(own) + 2 * sum(map(bool, own[HOME + 1 : BAR])) + HEAD_WORTH[variant] * own[HEAD] / 2


def careful(position: Position) -> float:
    return _short(position) if position.variant == "short" else _long(position)


def race(own: Side) -> float:
    """Come home wasting no pips, spread out there, and bear off."""
    outside = sum(own[at] * (at - HOME + 1.5 * ((at - 1) // 6)) for at in range(HOME + 1, BAR + 1))
    return 8 * own[OFF] - outside + 0.4 * sum(map(bool, own[1 : HOME + 1]))


def _short(position: Position) -> float:
    _, own, rival = position
    lead, last_rival = pips(rival) - pips(own), BAR - rearmost(rival)
    if rearmost(own) < last_rival:
        return 1.5 * lead + race(own) / 2 + 25 * (lead > 0)
    made = [point for point in POINTS if own[point] > 1]
    blocking = [point for point in made if point > last_rival]
    home_points = sum(point <= HOME for point in made)
    score = lead + 2.0 * own[OFF] + sum(POINT_WORTH[point] for point in blocking)
    score += 0.6 * longest_row(blocking) ** 2
    score += rival[BAR] * (3 + 0.6 * home_points**2)
    score -= 2.5 * (own[1] + own[2]) + sum(0.4 * max(0, own[at] - 3) ** 1.5 for at in POINTS)
    score -= 2.5 * sum(own[22:]) + 0.6 * sum(own[HOME + 1 :])
    return score - _exposure(own, rival)


def _exposure(own: Side, rival: Side) -> float:
    """The expected loss to the rival's next roll."""
    setback = 4 + 0.9 * sum(count > 1 for count in rival[1 : HOME + 1]) ** 2
    losses = {at: BAR - at + setback * (1 if at < 19 else 0.4) for at in POINTS if own[at] == 1}
    if not losses:
        return 0
    shooters = [BAR - point for point in range(1, BAR + 1) if rival[point]]
    total = 0.0
    for roll in itertools.combinations_with_replacement(DIE, 2):
        reached = _reached(own, shooters, rival[BAR], *roll)
        total += max((losses.get(at, 0) for at in reached), default=0) * len(set(roll))
    return total / 36


def _reached(own: Side, shooters: list[int], on_bar: int, one: int, other: int) -> set[int]:
    """The player's points that some rival checker can land on with this roll."""
    reached = set()
    for dice in [[one] * 4] if one == other else [[one, other], [other, one]]:
        entered = not on_bar or own[dice[0]] < 2
        for at in shooters:
            if at == 0:
                spare = dice if on_bar == 1 else dice[:1]
            else:
                spare = dice[on_bar:] if entered else []
            for die in spare:
                at += die
                if at >= BAR or own[at] > 1:
                    break
                reached.add(at)
    return reached


def _long(position: Position) -> float:
    variant, own, rival = position
    walls = [across(variant, point) for point in POINTS if own[point]]
    last_rival = rearmost(rival)
    blocking = sorted(wall for wall in walls if wall < last_rival)
    score = race(own) + HEAD_WORTH[variant] * own[HEAD]
    for wall in blocking:
        score += 2 + OUTFIELD_WORTH[across(variant, wall)] * (0.3 + sum(rival[wall:]) / 15)
    score += 0.7 * longest_row(blocking) ** 2
    rival_walls = [across(variant, point) for point in POINTS if rival[point]]
    return score + _cramp(rival, set(walls)) - _cramp(own, set(rival_walls))


def _cramp(side: Side, walls: set[int]) -> float:
    """How badly a side's checkers are hemmed in; each further closed die hurts more."""
    return sum(
        0.3 * side[point] ** 0.6 * sum(point - die in walls for die in DIE) ** 2
        for point in POINTS
        if side[point]
    )


def longest_row(points: Iterable[int]) -> int:
    rows: dict[int, int] = {}
    for point in points:
        rows[point] = rows.get(point - 1, 0) + 1
    return max(rows.values(), default=0)
