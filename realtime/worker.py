"""The live side of one server process."""

import asyncio
import contextvars
from collections.abc import Callable
from threading import get_ident
from typing import Any

from background import pool
from core.types import Json
from games import signals
from games.engine import registry
from games.moves import Mover
from games.scheduler import Scheduler
from games.tables import broadcast
from games.tables.snapshot import Snapshot
from realtime.hub import Hub
from realtime.tasks import Tasks


class Worker:
    def __init__(self) -> None:
        self.loop, self.thread = asyncio.get_running_loop(), get_ident()
        self.tasks = Tasks()
        self.hub = Hub(self.tasks)
        self.scheduler = Scheduler(self.tasks)
        self.mover = Mover()
        self.door = asyncio.Lock()
        broadcast.attach(self._publish)
        signals.table_saved.connect(self._follow_table)
        pool.warm_up(registry.names)

    async def close(self) -> None:
        broadcast.detach(self._publish)
        signals.table_saved.disconnect(self._follow_table)
        self.scheduler.stop()
        await self.tasks.cancel()
        self.mover.close()

    def _publish(self, group: str, message: Json) -> bool:
        self._on_loop(self.hub.publish, group, message)
        return True

    def _follow_table(self, snapshot: Snapshot, **signal: Any) -> None:
        table = snapshot.table
        self._on_loop(self.scheduler.set_timer, table.code, table.wake_at)

    def _on_loop(self, callback: Callable[..., None], *arguments: Any) -> None:
        # An empty context keeps a request's language and executor out of timers.
        soon = self.loop.call_soon if get_ident() == self.thread else self.loop.call_soon_threadsafe
        soon(callback, *arguments, context=contextvars.Context())


_running: Worker | None = None


def start() -> Worker:
    global _running
    if _running is None:
        _running = contextvars.Context().run(Worker)
    return _running


async def stop() -> None:
    global _running
    if _running is not None:
        await _running.close()
        _running = None
