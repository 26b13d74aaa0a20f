"""The threads that run the queue inside each worker. A process for it would cost 100 MB."""

import threading
import time
from collections import Counter
from functools import partial
from typing import Any

from django.db import transaction
from django_tasks.signals import task_enqueued
from django_tasks_db.models import DBTaskResult

from background import periodic, queue
from background.database import AWAY, close_connection, leave_pool

MOST_OF_ONE_KIND = 3
MOST_AT_ONCE = 8
"""Beyond it only a kind with nothing running starts, so one that hangs holds up only itself."""
POLL_SECONDS = 1.0
UPKEEP_SECONDS = 4.0
PRUNING_SECONDS = 30.0
GOODBYE_SECONDS = 3.0

_running: dict[threading.Thread, DBTaskResult] = {}
_kept_up_at, _away_at = time.monotonic(), float("-inf")


def attach() -> None:
    periodic.register(start_due, POLL_SECONDS)
    periodic.register(_keep_up, UPKEEP_SECONDS)
    periodic.register(queue.prune, PRUNING_SECONDS)
    task_enqueued.connect(_enqueued)


def finish() -> None:
    """What does not end in a moment is left to its lease."""
    deadline = time.monotonic() + GOODBYE_SECONDS
    for thread in filter(threading.Thread.is_alive, _running.copy()):
        thread.join(max(0, deadline - time.monotonic()))


def start_due() -> None:
    for _task in range(MOST_AT_ONCE):
        busy = Counter(queue.kind_of(row) for row in _running.copy().values())
        most = MOST_OF_ONE_KIND if busy.total() < MOST_AT_ONCE else 1
        row = queue.claim([kind for kind, count in busy.items() if count >= most])
        if row is None:
            return
        thread = threading.Thread(target=_run, args=(row,), name="task", daemon=True)
        _running[thread] = row
        try:
            thread.start()
        except RuntimeError:
            del _running[thread]
            raise
    periodic.hurry(start_due)


def _enqueued(**signal: Any) -> None:
    transaction.on_commit(partial(periodic.hurry, start_due))


def _keep_up() -> None:
    global _kept_up_at, _away_at
    for row in _running.copy().values():
        queue.renew(row)
    now = time.monotonic()
    if now - _kept_up_at > 2 * UPKEEP_SECONDS + POLL_SECONDS:
        _away_at = now
    _kept_up_at = now
    # Nobody could renew a lease while the database was away or hung.
    if now - _away_at > 2 * UPKEEP_SECONDS:
        queue.recover()


def _run(row: DBTaskResult) -> None:
    try:
        leave_pool()
        changes = queue.attempt(row)
        # Work that is done is not repeated because the database was restarting.
        while True:
            try:
                return queue.record(row, changes)
            except AWAY:
                close_connection()
                time.sleep(POLL_SECONDS)
    finally:
        close_connection()
        del _running[threading.current_thread()]
        periodic.hurry(start_due)
