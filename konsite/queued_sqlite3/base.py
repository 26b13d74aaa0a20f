"""A writer that finds SQLite locked sleeps ever longer between tries, so newcomers overtake it and
a move can starve for seconds. Here it waits on a lock, and wakes as soon as that is free.
"""

import re
import threading
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

WRITES = re.compile(r"\s*(BEGIN|INSERT|UPDATE|DELETE)\b", re.IGNORECASE)

_locks: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)


class DatabaseWrapper(base.DatabaseWrapper):
    _held: "threading.Lock | None" = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(self._in_turn)

    def _in_turn(self, execute: Callable[..., Any], sql: str, *details: Any) -> Any:
        if self._held is None and WRITES.match(sql):
            lock = _locks[str(self.settings_dict["NAME"])]
            if not lock.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"]):
                raise OperationalError("database is locked")
            self._held = lock
        try:
            return execute(sql, *details)
        finally:
            if self._held and not self.connection.in_transaction:
                self._let_next_in()

    def _let_next_in(self) -> None:
        if lock := self._held:
            self._held = None
            lock.release()

    def commit(self) -> None:
        # One that fails is rolled back.
        super().commit()
        self._let_next_in()

    def rollback(self) -> None:
        try:
            super().rollback()
        finally:
            self._let_next_in()

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._let_next_in()
