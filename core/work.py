"""Who has made this worker work, and how much. Every limit on processor time rests on it.

A ledger holds the seconds that each player and each address has spent lately. They fade, so an
allowance is both a burst and a steady share of a core: 3 s that fade in 30 s are a tenth.
"""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple, TypeVar

from django.conf import settings

T = TypeVar("T")
Key = TypeVar("Key")
FADING_SECONDS = 30.0
ADDRESS_ALLOWANCES = 3
MODEST = 0.15
"""The part of an allowance within which a player does not answer for their neighbours."""
OVERHEAD_SECONDS = 0.0005
"""About what the event loop spends on a piece of work, which no thread's clock sees."""
FORGOTTEN_SECONDS = 0.001
ADDRESS_KEPT_SECONDS = 3600
MOST_REMEMBERED = 20_000

now = time.monotonic


class Payer(NamedTuple):
    who: str
    address: str = ""


SITE = Payer("")
"""The site's own work, which is charged to nobody and never held back."""

last_addresses: dict[int, tuple[str, float]] = {}
"""Where each player was last seen, and when."""
_lock = threading.Lock()


def remember(memory: dict[Key, T], key: Key, value: T) -> None:
    """Keep it, and forget the oldest when there are many."""
    with _lock:
        memory.pop(key, None)
        memory[key] = value
        if len(memory) > MOST_REMEMBERED:
            del memory[next(iter(memory))]


def player(user_id: int, address: str = "") -> Payer:
    """With no address it is the player's last, so that their bots count against it too."""
    if address:
        remember(last_addresses, user_id, (address, now()))
    return Payer(f"player:{user_id}", address or last_addresses.get(user_id, ("", 0))[0])


def forget_old() -> None:
    """A periodic job, which bounds the memory and how long an address is kept."""
    with _lock:
        for user_id, (_address, at) in list(last_addresses.items()):
            if now() - at > ADDRESS_KEPT_SECONDS:
                del last_addresses[user_id]
        for ledger in LEDGERS:
            ledger.forget_faded()


def stranger(address: str, mark: str = "") -> Payer:
    """Somebody who is not signed in. A `mark` tells one browser at the address from another."""
    return Payer(f"stranger:{address}:{mark}", address)


class Ledger:
    def __init__(self, name: str) -> None:
        self.name = name
        self.accounts: dict[str, tuple[float, float]] = {}
        """The seconds that each had spent at a moment."""

    def charge(self, payer: Payer, seconds: float) -> None:
        """A negative amount gives back what was charged in advance."""
        with _lock:
            for account in filter(None, payer):
                self.accounts[account] = max(0, self._spent(account) + seconds), now()

    def forget_faded(self) -> None:
        for account in [each for each in self.accounts if self._spent(each) < FORGOTTEN_SECONDS]:
            del self.accounts[account]

    def rank(self, payer: Payer) -> float:
        """The lowest goes first. The address counts, so that more guests buy no more turns."""
        return sum(self._used(payer))

    def is_busy(self, payer: Payer) -> bool:
        """Whether they spend more than people usually do, though perhaps within the allowance."""
        own, shared = self._used(payer)
        return settings.RATE_LIMITS_ON and (own > MODEST or shared > 1)

    def pause(self, payer: Payer) -> float:
        """The seconds until the payer is within the allowance again."""
        if not settings.RATE_LIMITS_ON:
            return 0
        own, shared = self._used(payer)
        # The modest wait for their address only at twice its allowance: a swarm of new guests.
        excess = max(own, min(shared, own / MODEST), shared / 2)
        return FADING_SECONDS * math.log(excess) if excess > 1 else 0

    def _used(self, payer: Payer) -> tuple[float, float]:
        """The parts of the player's allowance, and of the address's, that are spent."""
        allowance = settings.WORK_ALLOWANCES[self.name]
        shared = self._spent(payer.address) / ADDRESS_ALLOWANCES
        return self._spent(payer.who) / allowance, shared / allowance

    def _spent(self, account: str) -> float:
        seconds, at = self.accounts.get(account, (0, 0))
        return seconds and seconds * math.exp((at - now()) / FADING_SECONDS)


# They are apart, so that neither a large download nor a hard bot slows a player's own moves.
REQUESTS, PLAY, THINKING = LEDGERS = Ledger("requests"), Ledger("play"), Ledger("thinking")


class Bill:
    """One piece of work, whose payer may become known only in the course of it."""

    def __init__(self, ledger: Ledger, payer: Payer) -> None:
        self.ledger, self.payer, self.is_open = ledger, payer, True
        self.gave_way = 0.0
        """The seconds for which it has stood still for people's moves."""
        self.started = 0.0
        """By the clock of the thread on which it runs."""

    def run(self, work: Callable[[], T]) -> T:
        """Do the work on this thread, and charge its processor time."""
        token = _bill.set(self)
        self.started = started = time.thread_time()
        try:
            return work()
        finally:
            self.ledger.charge(self.payer, time.thread_time() - started + OVERHEAD_SECONDS)
            _bill.reset(token)


_bill: ContextVar[Bill | None] = ContextVar("bill", default=None)


def open_bill() -> Bill | None:
    bill = _bill.get()
    return bill if bill and bill.is_open else None


@contextmanager
def billing(ledger: Ledger, payer: Payer = SITE) -> Iterator[None]:
    """What is sent from here to the database's threads or to the pool is the payer's."""
    bill = Bill(ledger, payer)
    token = _bill.set(bill)
    try:
        yield
    finally:
        # A task that was started inside inherits the bill, and may outlive it.
        bill.is_open = False
        _bill.reset(token)


def current_payer() -> Payer:
    return bill.payer if (bill := open_bill()) else SITE


def identify(user_id: int | None) -> None:
    """The work under way turns out to be this player's."""
    if user_id and (bill := open_bill()):
        bill.payer = player(user_id, bill.payer.address)
