"""How cards lie on one another, shared by the rules and the hints."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.engine.cards import DECK_52, RANKS_52

COLUMNS = 10
FULL_RUN = 13
RANK = {card: RANKS_52.index(card[0]) + 1 for card in DECK_52}
Columns = Sequence[Sequence[str]]


class Step(NamedTuple):
    """The top `size` cards of one column going to another; columns count from 0."""

    source: int
    target: int
    size: int

    def __str__(self) -> str:
        return f"move {self.source + 1} {self.target + 1} {self.size}"


def fits(card: str, host: str) -> bool:
    return RANK[host] == RANK[card] + 1


def joins(card: str, host: str) -> bool:
    return card[1] == host[1] and RANK[host] == RANK[card] + 1


def run_size(column: Sequence[str]) -> int:
    """How many cards from the top can move together."""
    size = min(len(column), 1)
    while size < len(column) and joins(column[-size], column[-size - 1]):
        size += 1
    return size


def steps(columns: Columns) -> Iterator[Step]:
    tops = [RANK[column[-1]] if column else 0 for column in columns]
    for source, column in enumerate(columns):
        longest = run_size(column)
        for target, top in enumerate(tops):
            if not top:
                yield from (Step(source, target, size) for size in range(longest, 0, -1))
            elif 1 <= top - tops[source] <= longest:
                yield Step(source, target, top - tops[source])


def must_fill(columns: Columns, covered: int) -> bool:
    """Whether an empty column forbids a deal; `covered` counts the face-down cards."""
    return not all(columns) and covered + sum(map(len, columns)) >= COLUMNS
