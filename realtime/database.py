"""Database work for the event loop, on a few threads that each keep their connection.

Channels' own helper runs everything on one thread, where one slow query stalls every table.
"""

import asyncio
import contextlib
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import connection
from django.utils import translation

from background.database import AWAY, note_failure
from core.work import open_bill

P = ParamSpec("P")
T = TypeVar("T")

PLAY_THREADS = 3
_first, _play = ThreadPoolExecutor(1, "play"), ThreadPoolExecutor(PLAY_THREADS - 1, "play")
_first_is_free = True
_aside = ThreadPoolExecutor(1, "aside")
_upkeep = ThreadPoolExecutor(1, "upkeep")


async def run(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Threads that took turns would each find their connection's caches cold."""
    global _first_is_free
    if not _first_is_free:
        return await _on(_play, lambda: work(*args, **kwargs))
    _first_is_free = False
    try:
        return await _on(_first, lambda: work(*args, **kwargs))
    finally:
        _first_is_free = True


async def run_aside(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """For admitting sockets and reading for pages, so that no crowd takes a thread from moves."""
    return await _on(_aside, lambda: work(*args, **kwargs))


async def run_upkeep(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """For the sockets' routine, which must neither delay moves nor wait for a chore."""
    return await _on(_upkeep, lambda: work(*args, **kwargs))


async def _on(threads: ThreadPoolExecutor, work: Callable[[], T]) -> T:
    loop = asyncio.get_running_loop()
    billed = partial(bill.run, work) if (bill := open_bill()) else work
    return await loop.run_in_executor(threads, _guarded, billed, translation.get_language() or "")


def _guarded(work: Callable[[], T], language: str) -> T:
    translation.activate(language)
    try:
        return work()
    except AWAY as error:
        note_failure(error)
        with contextlib.suppress(*AWAY):
            connection.close()
        raise


def release() -> None:
    """Wait for the work under way, then have each thread close its connection."""

    def close(all_here: threading.Barrier) -> None:
        all_here.wait()
        connection.close()

    for threads, count in ((_first, 1), (_play, PLAY_THREADS - 1), (_aside, 1), (_upkeep, 1)):
        list(threads.map(close, [threading.Barrier(count)] * count))
