"""This worker's table sockets, kept in step with the database.

A socket that has missed a broadcast catches up, and a seat shows whether its socket works.
"""

import asyncio
import time
from collections.abc import Collection, Iterable, Mapping
from typing import Any, Protocol

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.callers import Caller
from core.prepared import Prepared
from games import metrics
from games.actions import presence
from games.models import OPEN, Seat, Table
from realtime import database
from realtime.hub import Hub, in_portions

CHECK_SECONDS = 3.0
PING_BATCH_SECONDS = 0.8
LATEST_PONG_SECONDS = 1.5
SWEEP_SECONDS = 2.0
SILENCE_SECONDS = 8.0
"""A page pings after 5.5 s without a frame, so one that stays quiet for longer is cut off."""


class Connection(Protocol):
    """What is read and set here of a table's socket."""

    code: str
    seq: int
    caller: Caller | None
    user_id: int | None
    seated: bool
    silent: bool
    active_at: float

    def catch_up_soon(self) -> object: ...


class Connections:
    def __init__(self, hub: Hub) -> None:
        self.by_table: dict[str, set[Connection]] = {}
        self.lively: set[str] = set()
        """The tables that were heard from since the last check."""
        self.pings: dict[str, asyncio.Future[int | None]] = {}
        self.pinged, self.news = asyncio.Event(), asyncio.Event()
        self.gone: list[Connection] = []
        self.back: list[Connection] = []
        hub.tasks.repeat(self._answer_pings, 60, self.pinged)
        hub.tasks.repeat(self._find_laggards, CHECK_SECONDS)
        hub.tasks.repeat(self.mark_present, presence.SEEN_EVERY.total_seconds())
        hub.tasks.repeat(self.sweep, SWEEP_SECONDS, self.news)

    def add(self, socket: Connection) -> None:
        self.by_table.setdefault(socket.code, set()).add(socket)
        metrics.SOCKETS_OPENED.inc()

    def remove(self, socket: Connection) -> None:
        if socket in self.by_table.get(socket.code, ()):
            self.by_table[socket.code].remove(socket)
            if not self.by_table[socket.code]:
                del self.by_table[socket.code]
            metrics.SOCKETS_CLOSED.inc()
            self.gone.append(socket)
            self.news.set()

    def sockets(self) -> list[Connection]:
        return [socket for sockets in self.by_table.values() for socket in sockets]

    def heard_from(self, socket: Connection) -> None:
        socket.active_at = time.monotonic()
        if socket.silent:
            socket.silent = False
            self.back.append(socket)
            self.news.set()

    async def stored_seq(self, code: str) -> int | None:
        """The table's `seq` in the database, read in one query for all who ping together.

        None if the database is slow to say: the page would take a late pong for a lost socket.
        """
        if code not in self.pings:
            self.pings[code] = asyncio.get_running_loop().create_future()
            self.pinged.set()
        answered, _late = await asyncio.wait([self.pings[code]], timeout=LATEST_PONG_SECONDS)
        return answered.pop().result() if answered else None

    async def _answer_pings(self) -> None:
        asked, self.pings, seqs = self.pings, {}, {}
        try:
            seqs = await database.run(_seqs, list(asked))
        finally:
            for code, answer in asked.items():
                answer.set_result(seqs.get(code))
        await asyncio.sleep(min(PING_BATCH_SECONDS, len(self.by_table) / 100))

    async def _find_laggards(self) -> None:
        lively, self.lively = self.lively, set()
        async for sockets in in_portions(self.sockets(), CHECK_SECONDS):
            quiet = {socket.code for socket in sockets} - lively
            seqs = await database.run_upkeep(_seqs, quiet) if quiet else {}
            for socket in sockets:
                if socket.seq < seqs.get(socket.code, 0):
                    socket.catch_up_soon()

    async def mark_present(self) -> None:
        async for sockets in in_portions(self.sockets(), presence.SEEN_EVERY.total_seconds() * 0.7):
            await self._store(sockets)

    async def sweep(self) -> None:
        since = time.monotonic() - SILENCE_SECONDS
        for socket in self.sockets():
            # A program need not ping.
            pings = socket.seated and socket.caller is not None and not socket.caller.by_token
            if pings and not socket.silent and socket.active_at < since:
                socket.silent = True
                self.gone.append(socket)
        gone, back, self.gone, self.back = self.gone, self.back, [], []
        await self._store(gone)
        for socket in back:
            await database.run_upkeep(presence.look, socket.code, socket.caller)
        # Sockets that close together share the next write.
        await asyncio.sleep(0.2)

    async def _store(self, sockets: Iterable[Connection]) -> None:
        """These sockets' players were here until now; one with no working socket has dropped."""
        working = {
            (socket.code, socket.user_id): any(
                other.user_id == socket.user_id and other.seated and not other.silent
                for other in self.by_table.get(socket.code, ())
            )
            for socket in sockets
            if socket.seated and socket.user_id
        }
        if working:
            await database.run_upkeep(_mark_seen, working)


@Prepared
def _stored_seqs(codes: Any) -> QuerySet[Table, tuple[str, int]]:
    return Table.objects.filter(code__in=codes).values_list("code", "seq")


def _seqs(codes: Collection[str]) -> dict[str, int]:
    return dict(_stored_seqs(list(codes)))


def _mark_seen(working: Mapping[tuple[str, int], bool]) -> None:
    now, codes = timezone.now(), {code for code, _user in working}
    seats = Seat.objects.filter(table__code__in=codes).order_by()
    # Asked for the status, a planner with stale statistics reads every table in play.
    found = seats.values_list("pk", "table__code", "user_id", "table__status")
    rows = [(pk, working.get((code, user))) for pk, code, user, status in found if status in OPEN]
    for works in (True, False):
        if pks := [pk for pk, is_working in rows if is_working is works]:
            # Waiting for a seat that a move holds could deadlock, and that seat is seen anyway.
            free = Seat.objects.filter(pk__in=pks).select_for_update(skip_locked=True, no_key=True)
            with transaction.atomic():
                Seat.objects.filter(pk__in=free).update(seen_at=now, dropped=not works)
