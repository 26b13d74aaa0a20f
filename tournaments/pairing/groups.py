"""Tables of three to six. No quick exact method is known, so players swap while that helps."""

from collections.abc import Sequence
from itertools import accumulate, combinations, pairwise
from random import Random

from tournaments.pairing.players import Player, cost_of_meeting

NEIGHBOURS = 40
"""A player tries swapping with those within so many places."""
MOST_SWAPS_TRIED = 250_000
"""The search is counted and not timed, so that every machine finds the same tables."""


def find(players: Sequence[Player], sizes: Sequence[int], rng: Random) -> list[list[Player]]:
    """The players come best first."""
    search = _Search(players, sizes)
    budget = min(MOST_SWAPS_TRIED, 150 * len(players) ** 2)
    search.descend(budget)
    best, least = search.copy(), search.cost()
    while least and len(sizes) > 1 and search.tried < budget:
        for _kick in range(rng.randint(2, 4)):
            search.swap(*rng.sample(range(len(players)), 2))
        search.descend(budget)
        if (cost := search.cost()) <= least:
            best, least = search.copy(), cost
        else:
            search.restore(best)
    return [[players[place] for place in table] for table in sorted(map(sorted, best))]


class _Search:
    """Players are known by their places in the standings."""

    def __init__(self, players: Sequence[Player], sizes: Sequence[int]) -> None:
        self.costs = [[0] * len(players) for _player in players]
        for high, low in combinations(range(len(players)), 2):
            cost = cost_of_meeting(players[high], players[low])
            self.costs[high][low] = self.costs[low][high] = cost
        self.tried = 0
        self.restore([range(*ends) for ends in pairwise(accumulate(sizes, initial=0))])

    def restore(self, tables: Sequence[Sequence[int]]) -> None:
        self.tables = [list(table) for table in tables]
        self.table_of = {place: table for table in self.tables for place in table}

    def copy(self) -> list[list[int]]:
        return [list(table) for table in self.tables]

    def cost(self) -> int:
        return sum(self.costs[a][b] for table in self.tables for a, b in combinations(table, 2))

    def swap(self, one: int, other: int) -> None:
        here, there = self.table_of[one], self.table_of[other]
        if here is not there:
            here[here.index(one)], there[there.index(other)] = other, one
            self.table_of[one], self.table_of[other] = there, here

    def descend(self, budget: int) -> None:
        count, improved = len(self.costs), True
        while improved and self.tried < budget:
            improved = False
            for one in range(count):
                for other in range(one + 1, min(count, one + 1 + NEIGHBOURS)):
                    self.tried += 1
                    if self._gain(one, other) > 0:
                        self.swap(one, other)
                        improved = True

    def _gain(self, one: int, other: int) -> int:
        here, there = self.table_of[one], self.table_of[other]
        if here is there:
            return 0
        ours, theirs = self.costs[one], self.costs[other]
        gain = 2 * ours[other]
        for place in here:
            gain += ours[place] - theirs[place]
        for place in there:
            gain += theirs[place] - ours[place]
        return gain
