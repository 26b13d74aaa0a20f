"""Background tasks that outlive their failures."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from background.database import AWAY

logger = logging.getLogger("kon.live")


class Tasks:
    def __init__(self) -> None:
        self.running: set[asyncio.Task[None]] = set()

    def spawn(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[None]:
        task = asyncio.create_task(logged(work))
        self.running.add(task)
        task.add_done_callback(self.running.discard)
        # A task that is cancelled before it begins would leave its work never awaited.
        task.add_done_callback(lambda _task: work.close())
        return task

    def repeat(
        self,
        work: Callable[[], Awaitable[object]],
        seconds: float,
        sooner: asyncio.Event | None = None,
    ) -> None:
        """Do the work now and every so many seconds, or as soon as `sooner` is set."""
        signal = sooner or asyncio.Event()

        async def forever() -> None:
            while True:
                signal.clear()
                await logged(work())
                timer = asyncio.get_running_loop().call_later(seconds, signal.set)
                await signal.wait()
                timer.cancel()

        self.spawn(forever())

    async def cancel(self) -> None:
        for task in self.running:
            task.cancel()
        await asyncio.gather(*self.running, return_exceptions=True)


async def logged(work: Awaitable[object]) -> None:
    try:
        await work
    except AWAY as error:
        logger.warning("The database is away: %s", error)
    except Exception:
        logger.exception("A background task failed")
