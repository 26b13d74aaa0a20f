"""The columns and foundations as a value, shared by the rules, the hints and the solver."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.engine.cards import DECK_52, RANKS_52, SUITS, is_red

COLUMNS = 7
FOUNDATION = -1
WASTE = -2
KING = 13
RANK = {card: RANKS_52.index(card[0]) + 1 for card in DECK_52}
SUIT = {card: SUITS.index(card[1]) for card in DECK_52}
GOES_ON = {
    card: frozenset(c for c in DECK_52 if RANK[c] == RANK[card] + 1 and is_red(c) != is_red(card))
    for card in DECK_52
}


class Step(NamedTuple):
    """A card, with all that lies on it, going between columns, `FOUNDATION` and `WASTE`."""

    card: str
    source: int
    target: int

    def __str__(self) -> str:
        return f"move {self.card} {'f' if self.target == FOUNDATION else self.target + 1}"


class Layout(NamedTuple):
    columns: tuple[tuple[str, ...], ...]
    """Face-up cards only."""
    covered: tuple[int, ...]
    """How many face-down cards lie under each column."""
    foundations: tuple[int, ...]
    """Their heights, in the order of `SUITS`."""

    def targets(self, card: str, alone: bool = True) -> list[int]:
        hosts = GOES_ON[card]
        found = [FOUNDATION] if alone and self.foundations[SUIT[card]] == RANK[card] - 1 else []
        for index, column in enumerate(self.columns):
            if column[-1] in hosts if column else not hosts:
                found.append(index)
        return found

    def column_steps(self) -> Iterator[Step]:
        for source, column in enumerate(self.columns):
            for card in column:
                for target in self.targets(card, card == column[-1]):
                    yield Step(card, source, target)

    def foundation_steps(self) -> Iterator[Step]:
        for suit, height in zip(SUITS, self.foundations, strict=True):
            if height:
                card = RANKS_52[height - 1] + suit
                for target in self.targets(card, alone=False):
                    yield Step(card, FOUNDATION, target)

    def lifts_column(self, step: Step) -> bool:
        return step.source >= 0 and self.columns[step.source][0] == step.card

    def uncovers(self, step: Step) -> bool:
        return self.lifts_column(step) and self.covered[step.source] > 0

    def is_spare(self, card: str) -> bool:
        """Whether no card can need this one to lie on, so that the foundation is its place."""
        return RANK[card] <= 2 or all(
            height >= RANK[card] - (2 if (suit in "HD") == is_red(card) else 1)
            for suit, height in zip(SUITS, self.foundations, strict=True)
        )

    def after(self, step: Step, hidden: Sequence[Sequence[str]] = ()) -> "Layout":
        """`hidden` holds the face-down cards, and is needed only if the step uncovers one."""
        columns, covered = list(self.columns), list(self.covered)
        foundations = list(self.foundations)
        run: tuple[str, ...] = (step.card,)
        if step.source >= 0:
            column = columns[step.source]
            start = column.index(step.card)
            columns[step.source], run = column[:start], column[start:]
            if not start and covered[step.source]:
                covered[step.source] -= 1
                columns[step.source] = (hidden[step.source][covered[step.source]],)
        elif step.source == FOUNDATION:
            foundations[SUIT[step.card]] -= 1
        if step.target == FOUNDATION:
            foundations[SUIT[step.card]] += 1
        else:
            columns[step.target] += run
        return Layout(tuple(columns), tuple(covered), tuple(foundations))


def layout_of(
    columns: Sequence[Sequence[str]], covered: Sequence[int], foundations: Sequence[int]
) -> Layout:
    return Layout(tuple(map(tuple, columns)), tuple(covered), tuple(foundations))


def reachable(size: int, turned: int, draw: int) -> dict[int, int]:
    """The places in the talon that drawing can bring to the top, with the draws it takes.

    The talon is the waste and then the stock, in the order of drawing; `turned` is the
    size of the waste.
    """
    draws: dict[int, int] = {}
    while turned not in draws:
        draws[turned] = len(draws)
        turned = 0 if turned == size else min(turned + draw, size)
    return {top - 1: count for top, count in draws.items() if top}
