"""The one way in which moves go first on SQLite, which has a single writer.

Every write of a process waits in one line, which the backend in `background.sqlite3` joins for
it. The lock is handed straight to the next in line, so a loop of short transactions needs no
pause or semaphore: a move waits for the one transaction that is under way, and for other moves.

    with writers.first():  # around a move, on the thread that saves it
        ...

Reads never wait, and on PostgreSQL none of this has any effect. A write waits on its thread, so
moves need threads that other work cannot fill.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

HEAD_START_SECONDS = 0.5
"""A move overtakes only writes that came this recently, so that a busy site starves none."""
GAP_SECONDS = 0.02

_rank = ContextVar("rank", default=0)


def first() -> AbstractContextManager[None]:
    """The writes inside go before those that are waiting."""
    return _ranked(-1)


def last() -> AbstractContextManager[None]:
    """For a long run of writes that may be made outside the server's process.

    The server then has to poll for SQLite's own lock, so each write leaves a gap behind it.
    """
    return _ranked(1)


@contextmanager
def _ranked(rank: int) -> Iterator[None]:
    token = _rank.set(rank)
    try:
        yield
    finally:
        _rank.reset(token)


class WriteLock:
    def __init__(self) -> None:
        self.changed = threading.Condition()
        self.holder: object | None = None
        self.waiting: dict[object, float] = {}

    def acquire(self, writer: object, timeout: float) -> bool:
        with self.changed:
            if self.holder is None:
                self.holder = writer
                return True
            self.waiting[writer] = time.monotonic() + _rank.get() * HEAD_START_SECONDS
            try:
                return self.changed.wait_for(lambda: self.holder is writer, timeout)
            finally:
                self.waiting.pop(writer, None)

    def release(self, writer: object) -> None:
        """It does nothing for a writer that does not hold the lock."""
        if self.holder is not writer:
            return
        with self.changed:
            self.holder = min(self.waiting, key=self.waiting.__getitem__, default=None)
            self.changed.notify_all()
        if _rank.get() > 0:
            time.sleep(GAP_SECONDS)
