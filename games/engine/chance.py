"""Chance as a seat of the house: what it may produce, and how a seed decides it.

`docs/fair-deals.md` specifies the algorithm; `static/js/fair/` repeats it in the browser.
"""

import hashlib
import hmac
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from games.engine.texts import Refusal

WORD_RANGE = 2**32


@dataclass(frozen=True)
class Shuffle:
    """These cards in a random order, top first. `picked` lets the game choose the order."""

    cards: Sequence[str]
    picked: bool = False


@dataclass(frozen=True)
class Dice:
    count: int


@dataclass(frozen=True)
class Pick:
    """An outcome that `Game.pick` makes and `Game.deal` checks, such as a puzzle."""


Chance = Shuffle | Dice | Pick


def method(chance: Chance) -> str:
    """How the outcome comes about, as a record names it."""
    if isinstance(chance, Dice):
        return "dice"
    return "shuffle" if isinstance(chance, Shuffle) and not chance.picked else "picked"


def check(chance: Chance, outcome: str) -> None:
    parts = outcome.split()
    if isinstance(chance, Shuffle) and sorted(parts) != sorted(chance.cards):
        raise Refusal(
            "The shuffle must hold exactly the %(count)s cards that are due.",
            count=len(chance.cards),
        )
    if isinstance(chance, Dice) and (len(parts) != chance.count or not set(parts) <= set("123456")):
        raise Refusal("A roll is %(count)s numbers from 1 to 6.", count=chance.count)


def commitment(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def draw(chance: Shuffle | Dice, seed: str, number: int, entropy: Sequence[str] = ()) -> str:
    """The game's `number`-th outcome of chance, counting from 0."""
    words = _words(seed, f"{number}:{','.join(entropy)}")
    if isinstance(chance, Dice):
        return " ".join(str(1 + _below(6, words)) for _ in range(chance.count))
    cards = sorted(chance.cards)
    for last in range(len(cards) - 1, 0, -1):
        other = _below(last + 1, words)
        cards[last], cards[other] = cards[other], cards[last]
    return " ".join(cards)


class PortableRandom(Random):
    """A `choice` and a `sample` that a browser can repeat from the seed."""

    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self._words = _words(seed, "0:")

    def choice(self, seq: Any) -> Any:
        return seq[_below(len(seq), self._words)]

    def sample(self, population: Any, k: int, *, counts: Any = None) -> list[Any]:
        left = list(population)
        return [left.pop(_below(len(left), self._words)) for _ in range(k)]


def _words(seed: str, label: str) -> Iterator[int]:
    for block in itertools.count():
        digest = hmac.digest(seed.encode(), f"{label}:{block}".encode(), "sha256")
        for start in range(0, len(digest), 4):
            yield int.from_bytes(digest[start : start + 4], "big")


def _below(bound: int, words: Iterator[int]) -> int:
    # Words past the last whole multiple of the bound would favour small results.
    limit = WORD_RANGE - WORD_RANGE % bound
    return next(word for word in words if word < limit) % bound
