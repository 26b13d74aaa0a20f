"""Requests stand still while people's moves are being made.

A move lets go of the GIL at every query, and waits to get it back from any thread that computes.
Beside one such thread it takes several times as long, and holds SQLite's write lock all the while.
"""

import asyncio
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection

from core import work

USUAL_SECONDS, BUSY_SECONDS = 0.03, 1.0
"""A request gives way for only so long in all, so that endless moves cannot starve it."""
HEAVY_SECONDS = 0.05
"""A request that has computed for so long counts as a busy client's, before it is charged."""

_moves = 0
_is_clear = threading.Event()
_is_clear.set()


@contextmanager
def live_play() -> Iterator[None]:
    """On the event loop, around what a player waits for."""
    global _moves
    _moves += 1
    _is_clear.clear()
    try:
        yield
    finally:
        _moves -= 1
        if not _moves:
            _is_clear.set()


async def after_moves() -> None:
    """On the event loop, before a piece of a busy player's play."""
    until = time.monotonic() + USUAL_SECONDS
    while not _is_clear.is_set() and time.monotonic() < until:  # noqa: ASYNC110 - it is the threads'
        await asyncio.sleep(USUAL_SECONDS / 10)


def give_way() -> None:
    """Call it often in a long loop. It waits only in a request, and never inside a transaction."""
    if _is_clear.is_set() or connection.in_atomic_block:
        return
    bill = work.open_bill()
    if bill is None or bill.ledger is not work.REQUESTS:
        return
    is_heavy = time.thread_time() - bill.started > HEAVY_SECONDS or bill.ledger.is_busy(bill.payer)
    longest = BUSY_SECONDS if is_heavy else USUAL_SECONDS
    if bill.gave_way < longest:
        started = time.monotonic()
        _is_clear.wait(longest - bill.gave_way)
        bill.gave_way += time.monotonic() - started


def before_query(execute: Callable[..., Any], sql: str, *query: Any) -> Any:
    """For `connection.execute_wrapper`. A write already holds the lock that the moves need."""
    if sql.startswith("SELECT"):
        give_way()
    return execute(sql, *query)
