"""Wakes tables at their `wake_at`. The database holds the deadlines; timers only add precision."""

import asyncio
import logging
import math
from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from background import pool
from core import work
from core.line import NoRoom
from core.prepared import Prepared
from games import signals
from games.actions import advance
from games.actions.advance import Answer, Job
from games.engine import registry
from games.models import Table
from games.move_line import MoveLine
from games.tables import outages
from games.tables.snapshot import Snapshot
from realtime import database, hub
from realtime.play import PlayTurns, precedence_of
from realtime.tasks import logged

logger = logging.getLogger("kon.bots")
POLL_SECONDS = 1.0
OWN_TIMERS_SECONDS = 8.0
"""A deadline further off than this is left to the poll."""
LOST_TIMER_SECONDS = 1.0
"""A nearer one has a timer on the worker that saved it, so the poll takes it only this late."""
UNLEASED_SECONDS = LOST_TIMER_SECONDS / 2
"""Most bots have answered by then. The others take their lease before any poll comes for them."""
RENEWAL_SECONDS = advance.LEASE.total_seconds() / 3
SHORTEST_PAUSE_SECONDS = 0.15
"""A bot's move is held this long, so that its speed does not tell what it held."""


class Scheduler:
    def __init__(self, running: hub.Hub) -> None:
        self.hub, self.tasks = running, running.tasks
        self.timers: dict[str, asyncio.TimerHandle] = {}
        self.waking: set[str] = set()
        self.thinking: set[tuple[str, int]] = set()
        """Each is a table's code and length."""
        self.payers: dict[str, int] = {}
        """For the tables with bots that this worker has saved: the user in whose turn they wake."""
        self.threads = asyncio.Semaphore(database.PLAY_THREADS - 1)
        """One is left for people's moves, which would otherwise queue behind every bot's."""
        self.tasks.repeat(self.poll, POLL_SECONDS)
        signals.table_saved.connect(self._follow_table)
        running.on_stop.callback(self.stop)
        pool.warm_up(registry.names)

    def _follow_table(self, snapshot: Snapshot, **signal: Any) -> None:
        table = snapshot.table
        if any(seat.bot for seat in snapshot.seats) and (user_id := advance.payer_of(snapshot)):
            work.remember(self.payers, table.code, user_id)
        # Most moves need no timer, and spare the event loop a wake-up.
        if table.code in self.timers or _delay(table.wake_at) < OWN_TIMERS_SECONDS:
            job = advance.foreseen(snapshot)
            self.hub.call_soon(self.set_timer, table.code, table.wake_at, job)

    def set_timer(self, code: str, wake_at: datetime | None, job: Job | None = None) -> None:
        if timer := self.timers.pop(code, None):
            timer.cancel()
        if (delay := _delay(wake_at)) < OWN_TIMERS_SECONDS:
            self.timers[code] = self.hub.loop.call_later(delay, self._ring, code, job)

    async def poll(self) -> None:
        for code, wake_at in await database.run(_due_soon):
            if code not in self.waking:
                self.set_timer(code, wake_at)

    def stop(self) -> None:
        signals.table_saved.disconnect(self._follow_table)
        for timer in self.timers.values():
            timer.cancel()

    def _ring(self, code: str, job: Job | None) -> None:
        del self.timers[code]
        # Who pays is known for sure only when the table has been read.
        payer = work.player(user_id) if (user_id := self.payers.get(code)) else work.SITE
        # A busy player's bot must wait for its turn, as any other step does.
        foreseen = None if work.PLAY.is_busy(payer) else job
        if foreseen is None:
            self.waking.add(code)
        self.tasks.spawn(self._wake(code, payer, foreseen))

    async def _wake(self, code: str, payer: work.Payer, foreseen: Job | None) -> None:
        with work.billing(work.PLAY, payer if foreseen else work.SITE):
            job = foreseen or await self._advance(code, payer)
            if job is None or (foreseen and (code, job.length) in self.thinking):
                return
            self.thinking.add((code, job.length))
            try:
                given = None if job.is_instant else await self._think(job, is_leased=not foreseen)
                with precedence_of(payer):
                    await self.hub.service(MoveLine).make(Answer(job, given))
            finally:
                self.thinking.discard((code, job.length))

    async def _advance(self, code: str, payer: work.Payer) -> Job | None:
        try:
            async with self.hub.service(PlayTurns).of(payer), self.threads:
                return await database.run(advance.advance, code)
        except NoRoom:
            # The table stays due, so the poll finds it again.
            return None
        finally:
            self.waking.discard(code)

    async def _think(self, job: Job, is_leased: bool) -> Any:
        answer = asyncio.wrap_future(
            pool.enqueue(job.priority, job.label, job.work, *job.arguments)
        )
        if job.paced:
            await asyncio.sleep(SHORTEST_PAUSE_SECONDS)
        seconds = RENEWAL_SECONDS if is_leased else UNLEASED_SECONDS
        while not (await asyncio.wait([answer], timeout=seconds))[0]:
            await logged(database.run(advance.renew, job))
            seconds = RENEWAL_SECONDS
        try:
            return answer.result()[0]
        except Exception:
            logger.exception("The %s failed at table %s", job.label, job.code)
            return None


def start() -> None:
    hub.start().service(Scheduler)


def _delay(wake_at: datetime | None) -> float:
    return (wake_at - timezone.now()).total_seconds() + 0.002 if wake_at else math.inf


@Prepared
def _waking(by: Any) -> QuerySet[Table, Any]:
    due = Table.objects.filter(wake_at__lte=by).order_by("wake_at")
    return due.values_list("code", "wake_at", "turn_started")[:500]


def _due_soon() -> list[tuple[str, datetime | None]]:
    outages.take_pulse()
    now = timezone.now()
    return [
        (code, wake_at)
        for code, wake_at, turn_started in _waking(now + timedelta(seconds=POLL_SECONDS * 1.2))
        if (wake_at - (turn_started or now)).total_seconds() >= OWN_TIMERS_SECONDS
        or (now - wake_at).total_seconds() >= LOST_TIMER_SECONDS
    ]
