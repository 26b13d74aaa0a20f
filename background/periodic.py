"""Jobs that repeat. Every worker runs them, so each must be safe to run twice, even at once."""

import asyncio
import contextlib
import contextvars
import logging
from collections.abc import Callable
from functools import partial

from background import database
from background.threads import Threads

logger = logging.getLogger("kon.jobs")
Job = Callable[[], object]
PATIENCE_SECONDS = 0.05

threads = Threads("periodic", 1, PATIENCE_SECONDS)
"""Quick jobs share one thread and one connection. A slow one is left with a thread of its own."""
_seconds: dict[Job, float] = {}
_wakers: dict[Job, Callable[[], object]] = {}
_tasks: list[asyncio.Task[None]] = []


def register(job: Job, seconds: float) -> None:
    """Call it in an app's `hooks.py`. The job runs at start-up, and `seconds` after each run."""
    _seconds[job] = seconds


def hurry(job: Job) -> None:
    """Have this worker run the job now, or again if it is running. Any thread may call it."""
    if wake := _wakers.get(job):
        with contextlib.suppress(RuntimeError):  # The loop has ended.
            wake()


def start() -> None:
    if not _tasks:
        # An empty context keeps the first request's language out of the jobs.
        _tasks.extend(
            asyncio.create_task(_repeat(job), context=contextvars.Context()) for job in _seconds
        )


async def stop() -> None:
    while _tasks:
        _tasks.pop().cancel()
    _wakers.clear()
    await threads.close()


async def _repeat(job: Job) -> None:
    due, loop = asyncio.Event(), asyncio.get_running_loop()
    _wakers[job] = partial(loop.call_soon_threadsafe, due.set)
    while True:
        due.clear()
        await threads.run(partial(_attempt, job))
        timer = loop.call_later(_seconds[job], due.set)
        await due.wait()
        timer.cancel()


def _attempt(job: Job) -> None:
    try:
        database.leave_pool()
        job()
    except database.AWAY as error:
        logger.warning("The database is away: %s", error)
        database.note_failure(error)
        database.close_connection()
    except Exception:
        logger.exception("The job %s failed", job)
