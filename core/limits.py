"""How often a deed may be done, and socket quotas. They live in the cache, so all workers count
together. What merely takes processor time is limited by `core.work`, and needs no count here.
"""

import ipaddress
import math
import random
import time
from collections.abc import Iterable

from django.conf import settings
from django.core.cache import cache
from django.utils.translation import gettext as _

from core import site_time
from core.problems import Problem

SLOT_SECONDS = 90
ONLY_BY_ADDRESS = {"guests"}


def network(address: str) -> str:
    """One client as limits count it: an IPv6 customer holds a whole /64."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(parsed, ipaddress.IPv6Address):
        return str(parsed.ipv4_mapped or ipaddress.ip_network((parsed, 64), strict=False))
    return str(parsed)


def _shares(who: object) -> int:
    """How many players' allowances it has: a user's id has one, and an address has several."""
    try:
        ipaddress.ip_network(who if isinstance(who, str) else "")
    except ValueError:
        return 1
    return settings.ADDRESS_SHARES


def too_often(seconds: float) -> Problem:
    wait = max(1, math.ceil(seconds))
    message = _("Too often. Try again in %(seconds)s s.") % {"seconds": wait}
    return Problem("rate_limited", message, retry_after=wait)


def spend(limit: str, who: object, amount: int = 1) -> None:
    if not settings.RATE_LIMITS_ON:
        return
    most, seconds = settings.RATE_LIMITS[limit]
    if limit not in ONLY_BY_ADDRESS:
        most *= _shares(who)
    window, gone = divmod(time.time() + site_time.correction.total_seconds(), seconds)
    key = f"limit:{limit}:{who}:{window:.0f}"
    try:
        used = amount if cache.add(key, amount, seconds + 1) else cache.incr(key, amount)
    except ValueError:
        # The counter vanished between the two calls.
        used = amount
    if used > most:
        raise too_often(seconds - gone)


class Allowance:
    """A limit on one socket, counted without leaving the event loop."""

    def __init__(self, limit: str) -> None:
        self.most, self.seconds = settings.RATE_LIMITS[limit]
        self.left, self.at = float(self.most), time.monotonic()

    def spend(self) -> None:
        now = time.monotonic()
        earned = (now - self.at) * self.most / self.seconds
        self.left, self.at = min(self.most, self.left + earned) - 1, now
        if self.left < 0 and settings.RATE_LIMITS_ON:
            raise too_often(-self.left * self.seconds / self.most)

    @property
    def flooded(self) -> bool:
        return self.left < -self.most


def take_slot(who: object) -> str | None:
    """One of the player's sockets. It lapses unless renewed, so a dead worker keeps none."""
    if not settings.RATE_LIMITS_ON:
        return None
    slots = [f"socket:{who}:{number}" for number in range(settings.MOST_SOCKETS * _shares(who))]
    # Most are free, so a guess usually saves reading them all.
    if cache.add(slot := random.choice(slots), 1, SLOT_SECONDS):
        return slot
    taken = cache.get_many(slots)
    for slot in slots:
        if slot not in taken and cache.add(slot, 1, SLOT_SECONDS):
            return slot
    message = _("Too many tables are open at once. Close some tabs.")
    raise Problem("rate_limited", message, retry_after=5)


def renew_slots(slots: Iterable[str]) -> None:
    cache.set_many(dict.fromkeys(slots, 1), SLOT_SECONDS)


def free_slot(slot: str) -> None:
    cache.delete(slot)
