"""Dividing one pool of searches into companies. It reads no time and no database."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

Apart = Collection[frozenset[int]]


@dataclass(frozen=True)
class Seeker:
    user: int
    rating: int
    reach: int
    seats: int = 0
    """Zero is any number."""
    rival: int | None = None


def companies(pool: Sequence[Seeker], sizes: Sequence[int], apart: Apart) -> Iterator[list[Seeker]]:
    """`pool` has the longest wait first. Whoever tapped another's search goes before all."""
    free = {seeker.user: seeker for seeker in pool}
    for first in sorted(pool, key=lambda seeker: seeker.rival not in free):
        if first.user not in free:
            continue
        others = sorted(
            (other for other in free.values() if _suit(first, other, apart)),
            key=lambda other: (other.user != first.rival, abs(other.rating - first.rating)),
        )
        for size in [first.seats] if first.seats else _best_first(sizes, 1 + len(others)):
            if company := _gather(first, others, size, apart):
                for seeker in company:
                    del free[seeker.user]
                yield company
                break


def is_open(company: Sequence[Seeker]) -> bool:
    """Whether its players would as soon sit at another table, of any size."""
    return not any(seeker.seats or seeker.rival for seeker in company)


def _best_first(sizes: Sequence[int], people: int) -> list[int]:
    """As few tables as will hold everybody, and even ones: seven are four and three."""
    even = math.ceil(people / math.ceil(people / max(sizes)))
    return sorted((size for size in sizes if size <= people), key=lambda size: abs(size - even))


def _gather(first: Seeker, others: list[Seeker], size: int, apart: Apart) -> list[Seeker]:
    company = [first]
    for other in others:
        if other.seats in (0, size) and all(_suit(other, member, apart) for member in company[1:]):
            company.append(other)
            if len(company) == size:
                return company
    return []


def _suit(one: Seeker, other: Seeker, apart: Apart) -> bool:
    near = abs(one.rating - other.rating) <= max(one.reach, other.reach)
    chosen = one.rival == other.user or other.rival == one.user
    is_apart = bool(apart) and frozenset((one.user, other.user)) in apart
    return one is not other and (near or chosen) and not is_apart
