"""Tables of two, as a matching of the least cost. With an odd number, one place is the bye."""

from collections.abc import Collection, Mapping, Sequence
from itertools import combinations
from random import Random

from tournaments.pairing.players import (
    ANOTHER_BYE,
    BLOCKED,
    BYE_A_PLACE_HIGHER,
    Player,
    are_apart,
    cost_of_colours,
    cost_of_meeting,
)

Pair = tuple[int, int]
"""Places in the standings, the higher first."""

NEIGHBOURS = 48
"""In a large field a rival is sought within so many places, which 15 rounds cannot use up."""
SCHEDULES_TRIED = 40


def find(players: Sequence[Player], rounds_left: int, rng: Random) -> list[list[Player]]:
    """The players come best first. A table of one is the bye."""
    costs = _costs(players, rng)
    places = len(players) + len(players) % 2
    best = _cheapest(places, costs)
    played = max(len(player.seats) + player.byes for player in players)
    # While everybody has half of the field still to meet, fresh pairs cannot run out.
    if rounds_left > 1 and places <= 2 * (played + rounds_left):
        best = _without_dead_end(players, best, costs, rounds_left, rng)
    return [[players[place] for place in pair if place < len(players)] for pair in sorted(best)]


def _costs(players: Sequence[Player], rng: Random) -> dict[Pair, int]:
    count, costs = len(players), {}
    for high, player in enumerate(players):
        for low in range(high + 1, min(count, high + 1 + NEIGHBOURS)):
            rival = players[low]
            colours = min(cost_of_colours(player, rival), cost_of_colours(rival, player))
            costs[high, low] = cost_of_meeting(player, rival) + colours + rng.randrange(10)
        if count % 2:
            costs[high, count] = player.byes * ANOTHER_BYE + (count - high) * BYE_A_PLACE_HIGHER
    return costs


def _cheapest(places: int, costs: Mapping[Pair, int]) -> set[Pair]:
    import rustworkx

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(places))
    graph.add_edges_from([(high, low, 2 * BLOCKED - cost) for (high, low), cost in costs.items()])
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return {(min(pair), max(pair)) for pair in found}


def _without_dead_end(
    players: Sequence[Player],
    best: set[Pair],
    costs: Mapping[Pair, int],
    rounds_left: int,
    rng: Random,
) -> set[Pair]:
    """In a small field the best pairs now may force a repeat later that others would avoid."""
    places, fresh = 2 * len(best), _least_met(players)
    ahead = min(rounds_left, *(sum(place in pair for pair in fresh) for place in range(places)))
    if ahead < 2 or not best <= fresh:
        return best
    if any(_schedule(places, fresh - best, ahead - 1, rng) for _try in range(SCHEDULES_TRIED)):
        return best
    others = [
        pairs
        for _try in range(5 * SCHEDULES_TRIED)
        for pairs in _schedule(places, fresh, ahead, rng)
        if pairs <= costs.keys()
    ]
    return min(others, key=lambda pairs: sum(costs[pair] for pair in pairs), default=best)


def _least_met(players: Sequence[Player]) -> set[Pair]:
    count = len(players)
    met = {
        (high, low): players[high].met.get(players[low].id, 0)
        for high, low in combinations(range(count), 2)
        if not are_apart(players[high], players[low])
    }
    if count % 2:
        met |= {(place, count): player.byes for place, player in enumerate(players)}
    least = min(met.values(), default=0)
    return {pair for pair, times in met.items() if times == least}


def _schedule(places: int, allowed: Collection[Pair], rounds: int, rng: Random) -> list[set[Pair]]:
    """So many rounds with no pair twice, drawn at random; or none, if the draw gets stuck."""
    left, schedule = set(allowed), []
    for _round in range(rounds):
        pairs = _cheapest(places, {pair: rng.randrange(1000) for pair in sorted(left)})
        if 2 * len(pairs) < places:
            return []
        schedule.append(pairs)
        left -= pairs
    return schedule
