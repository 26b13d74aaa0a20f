"""The line in which work waits for a thread or a process: who has spent least goes first."""

import bisect
import itertools
import math
from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from django.conf import settings
from django.utils.translation import gettext as _

from core import limits, work
from core.problems import Problem
from core.work import Ledger, Payer

T = TypeVar("T")
OVERDUE_SECONDS = 5.0
TURNS_BETWEEN_OVERDUE = 3
"""After so many turns the next goes to work that is overdue, so that nothing starves."""
RETRY_SECONDS = 5


class NoRoom(Exception):  # noqa: N818 - an answer to the caller, not a fault
    """It is put into words apart, where the caller's language is known."""

    def __init__(self, is_own_doing: bool, seconds: float = RETRY_SECONDS) -> None:
        self.is_own_doing, self.seconds = is_own_doing, seconds

    def problem(self) -> Problem:
        if self.is_own_doing:
            return limits.too_often(self.seconds)
        message = _("The computer is busy. Try again in a moment.")
        return Problem("unavailable", message, math.ceil(self.seconds))


class Room(NamedTuple):
    """How many pieces of work there may be."""

    player: float = math.inf
    address: float = math.inf
    everybody: float = math.inf


class _Place(NamedTuple, Generic[T]):
    urgency: int
    number: int
    since: float
    item: T


class Line(Generic[T]):
    """It takes no lock: its owner does, or keeps it to one thread."""

    def __init__(self, ledger: Ledger, room: Room) -> None:
        self.ledger, self.room = ledger, room
        self.waiting: dict[Payer, list[_Place[T]]] = {}
        self.numbers = itertools.count()
        self.turns_by_rank = 0

    def __len__(self) -> int:
        return sum(map(len, self.waiting.values()))

    def count(self, payer: Payer) -> int:
        return len(self.waiting.get(payer, ()))

    def check_room(self, payer: Payer) -> None:
        """For work that can be refused. Whoever has nothing waiting finds twice the room."""
        if not settings.RATE_LIMITS_ON or payer == work.SITE:
            return
        own = self.count(payer)
        stretch = 1 if own else 2
        nearby = sum(len(p) for other, p in self.waiting.items() if other.address == payer.address)
        if own >= self.room.player or (payer.address and nearby >= stretch * self.room.address):
            raise NoRoom(is_own_doing=True)
        if len(self) >= stretch * self.room.everybody:
            raise NoRoom(is_own_doing=False)

    def join(self, payer: Payer, item: T, urgency: int = 0) -> None:
        """Of one payer's work, the lowest `urgency` goes first."""
        place = _Place(urgency, next(self.numbers), work.now(), item)
        bisect.insort(self.waiting.setdefault(payer, []), place)

    def leave(self, payer: Payer, item: T) -> None:
        if rest := [place for place in self.waiting.get(payer, ()) if place.item is not item]:
            self.waiting[payer] = rest
        else:
            self.waiting.pop(payer, None)

    def take(self, may_go: Callable[[Payer], bool] = lambda _payer: True) -> T | None:
        ready = list(filter(may_go, self.waiting))
        if not ready:
            return None
        payer = min(ready, key=lambda payer: (self.ledger.rank(payer), self.waiting[payer][0]))
        place = self.waiting[payer][0]
        self.turns_by_rank += 1
        if self.turns_by_rank > TURNS_BETWEEN_OVERDUE:
            everything = ((each, owner) for owner in ready for each in self.waiting[owner])
            oldest, owner = min(everything, key=lambda pair: pair[0].number)
            if work.now() - oldest.since > OVERDUE_SECONDS:
                payer, place, self.turns_by_rank = owner, oldest, 0
        self.leave(payer, place.item)
        return place.item
