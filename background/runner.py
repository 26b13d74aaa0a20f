"""The threads that run the queue inside each worker. A process for it would cost 100 MB."""

import logging
import threading
import time
from collections import Counter
from typing import Any

from django.conf import settings
from django.db import transaction
from django_tasks.signals import task_enqueued
from django_tasks_db.models import DBTaskResult

from background import queue
from background.database import AWAY, own_connection, release_connection

logger = logging.getLogger("kon.tasks")
MOST_AT_ONCE = 8
MOST_OF_ONE_TASK = 3
"""So a hanging mail server holds up mail, and nothing else."""
POLL_SECONDS = 1.0
UPKEEP_SECONDS = 4.0
BETWEEN_CLAIMS_SECONDS = 0.02
"""SQLite's writers do not queue, so a long run of tasks must leave gaps for moves."""
GOODBYE_SECONDS = 3.0


class Runner:
    def __init__(self) -> None:
        self.running: dict[threading.Thread, DBTaskResult] = {}
        self.wake, self.stopping = threading.Event(), threading.Event()
        self.kept_up_at, self.away_at = time.monotonic(), float("-inf")
        self.thread = threading.Thread(target=self._dispatch, name="tasks", daemon=True)

    def start(self) -> None:
        task_enqueued.connect(self._enqueued)
        self.thread.start()

    def stop(self) -> None:
        """What does not end in a moment is left to its lease."""
        task_enqueued.disconnect(self._enqueued)
        self.stopping.set()
        self.wake.set()
        deadline = time.monotonic() + GOODBYE_SECONDS
        self.thread.join(GOODBYE_SECONDS)
        for thread in self.running.copy():
            thread.join(max(0, deadline - time.monotonic()))

    def _enqueued(self, **signal: Any) -> None:
        transaction.on_commit(self.wake.set)

    def _dispatch(self) -> None:
        with own_connection():
            while not self.stopping.is_set():
                self.wake.clear()
                try:
                    self._keep_up()
                    if self._start_next():
                        self.stopping.wait(BETWEEN_CLAIMS_SECONDS)
                        continue
                except AWAY as error:
                    logger.warning("The database is away: %s", error)
                    self.away_at = time.monotonic()
                    release_connection()
                except Exception:
                    logger.exception("The queue could not be read")
                self.wake.wait(POLL_SECONDS)

    def _keep_up(self) -> None:
        if time.monotonic() - self.kept_up_at < UPKEEP_SECONDS:
            return
        for row in self.running.copy().values():
            queue.renew(row)
        queue.prune()
        now = time.monotonic()
        if now - self.kept_up_at > 2 * UPKEEP_SECONDS + POLL_SECONDS:
            self.away_at = now
        self.kept_up_at = now
        # Nobody could renew a lease while the database was away or hung.
        if now - self.away_at > 2 * UPKEEP_SECONDS:
            queue.recover()

    def _start_next(self) -> bool:
        busy = Counter(row.task_path for row in self.running.copy().values())
        if busy.total() >= MOST_AT_ONCE:
            return False
        row = queue.claim([path for path, count in busy.items() if count >= MOST_OF_ONE_TASK])
        if row is None:
            return False
        thread = threading.Thread(target=self._run, args=(row,), name="task", daemon=True)
        self.running[thread] = row
        try:
            thread.start()
        except RuntimeError:
            del self.running[thread]
            raise
        return True

    def _run(self, row: DBTaskResult) -> None:
        try:
            with own_connection():
                self._record(row, queue.attempt(row))
        finally:
            del self.running[threading.current_thread()]
            self.wake.set()

    def _record(self, row: DBTaskResult, changes: queue.Changes) -> None:
        """Work that is done is not repeated because the database was restarting."""
        while True:
            try:
                return queue.record(row, changes)
            except AWAY:
                release_connection()
                if self.stopping.wait(POLL_SECONDS):
                    return None


_runner: Runner | None = None


def start() -> None:
    global _runner
    if _runner is None and settings.RUN_TASKS:
        _runner = Runner()
        _runner.start()


def stop() -> None:
    if _runner is not None:
        _runner.stop()
