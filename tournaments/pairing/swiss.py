"""One round: the tables, the order of their seats, and the bye."""

import math
from collections.abc import Sequence
from itertools import permutations
from random import Random

from tournaments.pairing import groups, pairs
from tournaments.pairing.players import Player, cost_of_colours, lateness

EXTRA_TABLES = 2
"""For blocks. So many split the largest table into pairs."""


def pair(players: Sequence[Player], largest: int, rounds_left: int, seed: str) -> list[list[int]]:
    """The players' ids by table and seat, the leaders' table first. A table of one is a bye.

    `rounds_left` counts this round. Only a player whose blocks leave them no table is left out.
    """
    rng = Random(seed)
    order = sorted(players, key=lambda player: player.id)
    rng.shuffle(order)
    order.sort(key=lambda player: (player.points, player.tie_breaks), reverse=True)
    if len(order) < 2:
        return [[player.id] for player in order]
    fewest, best = math.ceil(len(order) / largest), list[list[Player]]()
    for count in range(fewest, min(fewest + EXTRA_TABLES, math.ceil(len(order) / 2)) + 1):
        tables = [_without_blockers(table) for table in _tables(order, count, rounds_left, rng)]
        best = max(best, tables, key=lambda tried: sum(map(len, tried)))
        if sum(map(len, best)) == len(order):
            break
    return sorted((_seat(table, rng) for table in best), key=lambda table: len(table) == 1)


def _tables(order: list[Player], count: int, rounds_left: int, rng: Random) -> list[list[Player]]:
    """They differ by one seat at most."""
    sizes = [(len(order) + number) // count for number in range(count)]
    if max(sizes) == 2:
        return pairs.find(order, rounds_left, rng)
    rng.shuffle(sizes)
    return groups.find(order, sizes, rng)


def _without_blockers(table: Sequence[Player]) -> list[Player]:
    """Where a block cannot be paired round, its owner sits out, so blocking wins no points."""
    staying = list(table)
    for player in table:
        if any(other.id in player.blocks for other in staying):
            staying.remove(player)
    return staying


def _seat(table: list[Player], rng: Random) -> list[int]:
    if len(table) == 1:
        return [table[0].id]
    rng.shuffle(table)
    if len(table) == 2:
        return [p.id for p in min(permutations(table), key=lambda order: cost_of_colours(*order))]
    seats = range(len(table))
    costs = [[_cost_of_seat(player, seat, len(table)) for seat in seats] for player in table]
    best = min(permutations(seats), key=lambda order: sum(costs[n][order[n]] for n in seats))
    return [table[best.index(seat)].id for seat in seats]


def _cost_of_seat(player: Player, seat: int, size: int) -> float:
    had = [earlier for earlier, _size in player.seats]
    again = had[-1:] == [seat]
    return 4 * had.count(seat) + (player.lean + lateness(seat, size)) ** 2 + again / 2
