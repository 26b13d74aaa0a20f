"""Which players have a working socket on this worker, written to their seats."""

import asyncio
import time
from collections.abc import Collection, Iterable, Mapping
from typing import Protocol

from django.utils import timezone

from accounts.callers import Caller
from games.actions import presence
from games.models import OPEN, Seat
from games.tables import sql
from realtime import database

SWEEP_SECONDS = 2.0
SILENCE_SECONDS = 8.0
"""A page pings after 5.5 s without a frame, so one that stays quiet for longer is cut off."""


class Line(Protocol):
    code: str
    user_id: int | None
    caller: Caller | None
    seated: bool
    silent: bool
    active_at: float


Lines = Mapping[str, Collection[Line]]


class Connections:
    def __init__(self) -> None:
        self.news = asyncio.Event()
        self._changed: list[Line] = []
        self._back: list[Line] = []

    def heard(self, line: Line) -> None:
        line.active_at = time.monotonic()
        if line.silent:
            line.silent = False
            self._back.append(line)
            self.news.set()

    def changed(self, line: Line) -> None:
        if line.seated:
            self._changed.append(line)
            self.news.set()

    async def sweep(self, by_table: Lines) -> None:
        since = time.monotonic() - SILENCE_SECONDS
        for line in (line for lines in by_table.values() for line in lines):
            # A program need not ping.
            pings = line.seated and line.caller is not None and not line.caller.by_token
            if pings and not line.silent and line.active_at < since:
                line.silent = True
                self._changed.append(line)
        changed, back, self._changed, self._back = self._changed, self._back, [], []
        await self.store(by_table, changed)
        for line in back:
            await database.run_upkeep(presence.look, line.code, line.caller)
        # Sockets that close together share the next write.
        await asyncio.sleep(0.2)

    async def store(self, by_table: Lines, lines: Iterable[Line]) -> None:
        """These sockets' players were here until now; one with no working socket has dropped."""
        working = {
            (line.code, line.user_id): any(
                other.user_id == line.user_id and not other.silent
                for other in by_table.get(line.code, ())
            )
            for line in lines
            if line.seated and line.user_id
        }
        if working:
            await database.run_upkeep(_store, working)


def _store(working: Mapping[tuple[str, int], bool]) -> None:
    now, codes = timezone.now(), {code for code, _user in working}
    seats = Seat.objects.filter(table__code__in=codes).order_by()
    # Asked for the status, a planner with stale statistics reads every table in play.
    found = seats.values_list("pk", "table__code", "user_id", "table__status")
    rows = [(pk, working.get((code, user))) for pk, code, user, status in found if status in OPEN]
    for works in (True, False):
        if pks := [pk for pk, is_working in rows if is_working is works]:
            sql.mark_seen(pks, now, dropped=not works)
