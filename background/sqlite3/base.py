"""SQLite's own writers sleep ever longer between tries, so newcomers overtake them and a move can
starve for seconds. This backend has them wait in the line of `background.writers` instead.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

from background.writers import WriteLock

WRITES = re.compile(r"\s*(BEGIN|INSERT|UPDATE|DELETE)\b", re.IGNORECASE)

_locks: defaultdict[str, WriteLock] = defaultdict(WriteLock)


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(self._in_line)

    @property
    def lock(self) -> WriteLock:
        return _locks[str(self.settings_dict["NAME"])]

    def _in_line(self, execute: Callable[..., Any], sql: str, *details: Any) -> Any:
        must_wait = self.lock.holder is not self and WRITES.match(sql)
        if must_wait and not self.lock.acquire(self, self.settings_dict["OPTIONS"]["timeout"]):
            raise OperationalError("database is locked")
        try:
            return execute(sql, *details)
        finally:
            if not self.connection.in_transaction:
                self.lock.release(self)

    def commit(self) -> None:
        # One that fails is rolled back.
        super().commit()
        self.lock.release(self)

    def rollback(self) -> None:
        try:
            super().rollback()
        finally:
            self.lock.release(self)

    def close(self) -> None:
        try:
            super().close()
        finally:
            self.lock.release(self)
