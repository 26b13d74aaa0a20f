"""One round: the tables, the order of their seats, and the bye."""

import math
from collections.abc import Sequence
from itertools import permutations
from random import Random

from tournaments.pairing import groups, pairs
from tournaments.pairing.players import Player, lateness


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
    sizes = table_sizes(len(order), largest)
    if max(sizes) == 2:
        tables = pairs.find(order, rounds_left, rng)
    else:
        rng.shuffle(sizes)
        tables = groups.find(order, sizes, rng)
    seated = [_seat(_without_blockers(table), rng) for table in tables]
    return sorted(seated, key=lambda table: len(table) == 1)


def table_sizes(players: int, largest: int) -> list[int]:
    """As few tables as will do, which differ by one seat at most."""
    tables = math.ceil(players / largest)
    return [(players + number) // tables for number in range(tables)]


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
    seats = range(len(table))
    costs = [[_cost_of_seat(player, seat, len(table)) for seat in seats] for player in table]
    best = min(permutations(seats), key=lambda order: sum(costs[n][order[n]] for n in seats))
    return [table[best.index(seat)].id for seat in seats]


def _cost_of_seat(player: Player, seat: int, size: int) -> float:
    had = [earlier for earlier, _size in player.seats]
    again = had[-1:] == [seat]
    return 4 * had.count(seat) + (player.lean + lateness(seat, size)) ** 2 + again / 2
