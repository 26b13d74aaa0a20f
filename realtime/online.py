"""Who has a page open, on any worker. Nothing here touches the database.

Each worker keeps a report of its own pages in the cache and reads the others'. A report lapses
unless it is renewed, so a killed worker's players go offline by themselves.
"""

import asyncio
import itertools
import secrets
import threading
import time
from collections.abc import Iterable

from django.core.cache import cache
from django.dispatch import Signal

Report = dict[int, frozenset[str]]
"""Players, each with the paths that they have in view."""

REPORT_SECONDS = 12
MISSING_SECONDS = 6
"""A report that has vanished stands for this long, as a restarted Redis is empty at first."""
FIRST_SLOTS = 16
SLOTS_KEY = "online:slots"
"""How many slots there are to read, once the first ones are too few."""

presence_changed = Signal()
"""The sets of user ids that `came` and `left`. Every worker with pages sends it, on a database
thread, so a receiver must be quick and safe to run twice."""


def cache_is_away() -> bool:
    return bool(getattr(cache, "away_until", 0) > time.monotonic())


def _key(slot: int) -> str:
    return f"online:{slot}"


def _on_loop() -> bool:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True


class Reports:
    """One process's view of who is online."""

    def __init__(self) -> None:
        self.name, self.slot, self.slots = secrets.token_hex(8), 0, FIRST_SLOTS
        self.own: Report = {}
        self.others: dict[str, tuple[float, Report]] = {}
        self.everybody: Report = {}
        self.read_at = float("-inf")
        self.is_cut_off = False
        self.lock = threading.Lock()

    def exchange(self, own: Report | None = None) -> None:
        """Read the other workers' reports and, given one, leave this worker's."""
        with self.lock:
            now, stored = time.monotonic(), self._read()
            if own is not None:
                self.own = own
                self._store(stored)
            self.is_cut_off = cache_is_away()
            if self.is_cut_off:
                # Nobody has left just because Redis has: the last reports stand.
                self.others = {name: (now, report) for name, (_at, report) in self.others.items()}
            for name, report in stored.values():
                if name != self.name:
                    self.others[name] = (now, report)
            self.others = {
                name: heard
                for name, heard in self.others.items()
                if now - heard[0] < MISSING_SECONDS
            }
            everybody = dict(self.own)
            for _at, report in self.others.values():
                for user_id, paths in report.items():
                    everybody[user_id] = paths | everybody.get(user_id, frozenset())
            self.everybody, self.read_at = everybody, now

    def _read(self) -> dict[str, tuple[str, Report]]:
        asked = self.slots
        stored = cache.get_many([SLOTS_KEY, *map(_key, range(asked))])
        self.slots = stored.pop(SLOTS_KEY, FIRST_SLOTS)
        if self.slots > asked:
            stored |= cache.get_many([*map(_key, range(asked, self.slots))])
        return stored

    def _store(self, stored: dict[str, tuple[str, Report]]) -> None:
        entry = (self.name, self.own)
        kept = stored.get(_key(self.slot)) or cache.get(_key(self.slot))
        if kept and kept[0] == self.name:
            cache.set(_key(self.slot), entry, REPORT_SECONDS)
        else:
            free = (slot for slot in itertools.count() if _key(slot) not in stored)
            self.slot = next(slot for slot in free if cache.add(_key(slot), entry, REPORT_SECONDS))
        # Should two workers raise it at once and the lower win, the other raises it next time.
        if self.slot >= self.slots:
            self.slots = self.slot + FIRST_SLOTS
            cache.set(SLOTS_KEY, self.slots, None)

    def current(self) -> Report:
        # A process with pages exchanges by itself. One without them reads when it is asked,
        # except on the event loop, which must not wait for Redis.
        if time.monotonic() - self.read_at > 2 and not self.lock.locked() and not _on_loop():
            self.exchange()
        return self.everybody


reports = Reports()


def online_count() -> int:
    """Players with a page open, guests among them. Signed-out visitors are not counted."""
    return len(reports.current())


def online_among(user_ids: Iterable[int]) -> set[int]:
    return reports.current().keys() & set(user_ids)


def is_looking(user_id: int, path: str | None = None) -> bool:
    """Whether the player has this page in view or, with no path, any. A hidden tab is not."""
    paths = reports.current().get(user_id, frozenset())
    return bool(paths) if path is None else path in paths
