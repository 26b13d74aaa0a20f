"""Dividing those who search for one game into tables. It reads no time and no database."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

Apart = Collection[frozenset[int]]


@dataclass(frozen=True)
class Player:
    user: int
    rating: int
    reach: float
    seats: int = 0
    """Zero is any number, and an empty clock is any clock."""
    clock: str = ""
    rival: int | None = None
    is_guest: bool = False
    ranked_only: bool = False


def groups(pool: Sequence[Player], sizes: Sequence[int], apart: Apart) -> Iterator[list[Player]]:
    """`pool` has the longest wait first. Whoever tapped another's search goes before all."""
    free = {player.user: player for player in pool}
    for first in sorted(pool, key=lambda player: player.rival not in free):
        if first.user not in free:
            continue
        others = sorted(
            (other for other in free.values() if _suit(first, other, apart)),
            # One guest makes a whole table unranked, so guests sit together where they can.
            key=lambda other: (
                other.user != first.rival,
                other.is_guest != first.is_guest,
                abs(other.rating - first.rating),
            ),
        )
        for size in [first.seats] if first.seats else _best_first(sizes, 1 + len(others)):
            if group := _gather(first, others, size, apart):
                for player in group:
                    del free[player.user]
                yield group
                break


def is_open(group: Sequence[Player]) -> bool:
    """Whether its players would as soon sit at another table, of any size."""
    return not any(player.seats or player.rival for player in group)


def _best_first(sizes: Sequence[int], people: int) -> list[int]:
    """As few tables as will hold everybody, and even ones: seven are four and three."""
    even = math.ceil(people / math.ceil(people / max(sizes)))
    return sorted((size for size in sizes if size <= people), key=lambda size: abs(size - even))


def _gather(first: Player, others: list[Player], size: int, apart: Apart) -> list[Player]:
    group = [first]
    for other in others:
        if other.seats in (0, size) and all(_suit(other, member, apart) for member in group[1:]):
            group.append(other)
            if len(group) == size:
                return group
    return []


def _suit(one: Player, other: Player, apart: Apart) -> bool:
    near = abs(one.rating - other.rating) <= max(one.reach, other.reach)
    return (
        one is not other
        and (near or one.rival == other.user or other.rival == one.user)
        and (one.clock == other.clock or not (one.clock and other.clock))
        and not ((one.is_guest or other.is_guest) and (one.ranked_only or other.ranked_only))
        and not (apart and frozenset((one.user, other.user)) in apart)
    )
