"""The live side of one server process."""

import asyncio
import contextvars
from collections.abc import Callable
from functools import partial
from typing import Any

from games import chores, thinking
from games.broadcast import Outlets
from games.live import database
from games.live.hub import Hub
from games.live.scheduler import Scheduler
from games.live.tasks import Tasks


class Worker:
    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.tasks = Tasks()
        self.hub = Hub(self.tasks)
        self.scheduler = Scheduler(self.tasks)
        self.game_ended: list[asyncio.Event] = []
        for chore in chores.REGISTERED:
            sooner = asyncio.Event()
            self.tasks.repeat(partial(database.run_chore, chore.work), chore.seconds, sooner)
            if chore.after_games:
                self.game_ended.append(sooner)
        Outlets.publish = self._from_any_thread(self.hub.publish)
        Outlets.wake = self._from_any_thread(self.scheduler.set_timer)
        Outlets.ended = self._from_any_thread(self._hurry_chores)
        thinking.warm_up()

    def _from_any_thread(self, callback: Callable[..., None]) -> Callable[..., None]:
        def call(*arguments: Any) -> None:
            # An empty context keeps a request's language and executor out of timers.
            self.loop.call_soon_threadsafe(callback, *arguments, context=contextvars.Context())

        return call

    def _hurry_chores(self) -> None:
        for sooner in self.game_ended:
            sooner.set()


_running: Worker | None = None


def start() -> Worker:
    global _running
    if _running is None:
        _running = contextvars.Context().run(Worker)
    return _running


async def stop() -> None:
    global _running
    if _running is not None:
        Outlets.publish = Outlets.wake = Outlets.ended = None
        _running.scheduler.stop()
        await _running.tasks.cancel()
        _running = None
