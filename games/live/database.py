"""Database work for the event loop, on a few threads that each keep their connection.

Channels' own helper runs everything on one thread, where one slow query stalls every table.
"""

import asyncio
import contextlib
import contextvars
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, ParamSpec, TypeVar

from django.db import InterfaceError, OperationalError, connections

P = ParamSpec("P")
T = TypeVar("T")
AWAY = (OperationalError, InterfaceError)

_play = ThreadPoolExecutor(3, "play")
_upkeep = ThreadPoolExecutor(1, "upkeep")
_chores = ThreadPoolExecutor(1, "chores")
_held: set[Any] = set()


async def run(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    return await _on(_play, lambda: work(*args, **kwargs))


async def run_upkeep(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """For the sockets' routine, which must neither delay moves nor wait for a chore."""
    return await _on(_upkeep, lambda: work(*args, **kwargs))


async def run_chore(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """For slow work, which must not take a thread from moves."""
    return await _on(_chores, lambda: work(*args, **kwargs))


async def _on(threads: ThreadPoolExecutor, work: Callable[[], T]) -> T:
    # The context carries the caller's language.
    context = contextvars.copy_context()
    return await asyncio.get_running_loop().run_in_executor(threads, context.run, _guarded, work)


def _guarded(work: Callable[[], T]) -> T:
    connection = connections["default"]
    _held.add(connection)
    try:
        return work()
    except AWAY:
        with contextlib.suppress(*AWAY):
            connection.close()
        raise


def release() -> None:
    """Close the threads' connections. No work may be running."""
    while _held:
        connection = _held.pop()
        connection.inc_thread_sharing()
        connection.close()
        connection.dec_thread_sharing()
