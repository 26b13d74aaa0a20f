"""Sets of cards as bits, for the hard bot. The lowest bit of a set is its cheapest card."""

from collections.abc import Iterable, Iterator
from functools import cache

from games.engine.cards import DECK_36
from games.rules.durak.state import beats, rank

PLAIN = (1 << 27) - 1
EVERY = (1 << 36) - 1


class Pack:
    def __init__(self, trump: str) -> None:
        cheapest_first = sorted(DECK_36, key=lambda card: (card[1] == trump, rank(card)))
        self.bit = {card: 1 << index for index, card in enumerate(cheapest_first)}
        self.beaters = {
            bit: self.of(other for other in DECK_36 if beats(other, card, trump))
            for card, bit in self.bit.items()
        }
        self.same_rank = {
            bit: self.of(other for other in DECK_36 if other[0] == card[0])
            for card, bit in self.bit.items()
        }

    def of(self, cards: Iterable[str]) -> int:
        return sum(self.bit[card] for card in cards)

    def ranks(self, cards: int) -> int:
        """Every card that shares a rank with one of these."""
        found = 0
        for card in each(cards):
            found |= self.same_rank[card]
        return found


@cache
def pack_for(trump: str) -> Pack:
    return Pack(trump)


def each(cards: int) -> Iterator[int]:
    while cards:
        card = cards & -cards
        yield card
        cards ^= card
