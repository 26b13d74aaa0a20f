"""The line of people's and bots' moves. Those that have had to wait are saved in one transaction.

So a move costs less the more there are, and all of them wait for a slow disk only once.
"""

import asyncio
import time
from collections.abc import Mapping
from typing import NamedTuple, Protocol

from background import writers
from core import work
from games.tables.editing import Edit, editing_together
from realtime import database
from realtime.hub import Hub

LARGEST_GROUP = 32
PATIENCE_SECONDS = 0.02
"""What is under way may be waiting for a table's lock, so the line moves on without it."""


class Mover(Protocol):
    @property
    def code(self) -> str: ...

    def alone(self) -> Edit:
        """Make the move in an edit of its own, or raise the reason why not."""

    def within(self, edit: Edit) -> bool:
        """False if the move is not simply made. It is then left for `alone`."""


class Waiting(NamedTuple):
    mover: Mover
    payer: work.Payer
    saved: asyncio.Future[Edit | None]
    """None if the move must be made alone after all."""


class MoveLine:
    """A service of the hub."""

    def __init__(self, hub: Hub) -> None:
        self.hub = hub
        self.under_way = 0
        self.waiting: list[Waiting] = []
        self.timer: asyncio.TimerHandle | None = None

    async def make(self, mover: Mover) -> Edit:
        if self.under_way:
            waiting = Waiting(mover, work.current_payer(), self.hub.loop.create_future())
            self.waiting.append(waiting)
            self._move_on()
            if edit := await waiting.saved:
                return edit
        self.under_way += 1
        try:
            return await database.run(mover.alone)
        finally:
            self.under_way -= 1
            self._move_on()

    def _move_on(self) -> None:
        if self.waiting and not self.under_way:
            self._send_group()
        elif self.waiting and not self.timer:
            self.timer = self.hub.loop.call_later(PATIENCE_SECONDS, self._send_group)

    def _send_group(self) -> None:
        if self.timer:
            self.timer.cancel()
        group, self.waiting = self.waiting[:LARGEST_GROUP], self.waiting[LARGEST_GROUP:]
        self.under_way, self.timer = self.under_way + 1, None
        self.hub.tasks.spawn(self._save(group))
        self._move_on()

    async def _save(self, group: list[Waiting]) -> None:
        # Of two moves at one table, the first goes with the group and the other after it.
        firsts = {waiting.mover.code: waiting for waiting in reversed(group)}
        edits: dict[str, Edit] = {}
        try:
            # The task has inherited the bill of whichever move began it.
            with work.billing(work.PLAY):
                edits = await database.run(_save_and_charge, firsts)
        finally:
            for waiting in group:
                edit = edits.pop(waiting.mover.code, None)
                if not waiting.saved.cancelled():
                    waiting.saved.set_result(edit)
            self.under_way -= 1
            self._move_on()


def move_together(movers: Mapping[str, Mover]) -> list[Edit]:
    """By their tables' codes. It gives the edits that were saved."""
    with writers.first(), editing_together(movers) as edits:
        edits[:] = [edit for edit in edits if movers[edit.table.code].within(edit)]
    return edits


def _save_and_charge(group: dict[str, Waiting]) -> dict[str, Edit]:
    started = time.thread_time()
    edits = move_together({code: waiting.mover for code, waiting in group.items()})
    share = (time.thread_time() - started) / len(group) + work.OVERHEAD_SECONDS
    for waiting in group.values():
        work.PLAY.charge(waiting.payer, share)
    return {edit.table.code: edit for edit in edits}
