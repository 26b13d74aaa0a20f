"""Sharing the database's connections, and knowing when it cannot save."""

import contextlib
import errno
import sqlite3
import time
from typing import Any

from django.db import InterfaceError, OperationalError, connection
from django.db.backends.base.base import BaseDatabaseWrapper

AWAY = (OperationalError, InterfaceError)
POSTGRESQL_DISK_FULL = "53100"
FULL_FOR_SECONDS = 10

_full_until = 0.0


def release_connection() -> None:
    """Call it before a long wait. SQLite has no limit on connections, and a new one is dear."""
    if connection.vendor != "sqlite":
        close_connection()


def close_connection() -> None:
    """The next query takes a connection again."""
    if not connection.in_atomic_block:
        with contextlib.suppress(*AWAY):
            connection.close()


def leave_pool() -> None:
    """For a thread of the background, which then takes nothing from the pool that requests need."""
    if "pool" in (options := connection.settings_dict["OPTIONS"]):
        release_connection()
        own = {key: value for key, value in options.items() if key != "pool"}
        connection.settings_dict = connection.settings_dict | {"OPTIONS": own}


def libpq_parameters() -> dict[str, Any]:
    """How to reach PostgreSQL without Django."""
    given = connection.get_connection_params()
    for_psycopg = ("context", "cursor_factory", "prepare_threshold")
    return {name: value for name, value in given.items() if name not in for_psycopg}


def limit_idle_transactions(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    """A worker that freezes in mid-move must not keep the table locked.

    It is a statement, as PgBouncer refuses it as a start-up option.
    """
    raw = connection.connection
    if connection.vendor == "postgresql" and not hasattr(raw, "idling_is_limited"):
        with connection.wrap_database_errors:
            raw.execute(
                "SELECT set_config('idle_in_transaction_session_timeout', '120s', false) "
                "WHERE current_setting('idle_in_transaction_session_timeout') = '0'"
            )
        raw.idling_is_limited = True


def note_failure(error: BaseException) -> None:
    """On a full disk old rows can often still be changed, so only a real write finds out."""
    global _full_until
    cause = error.__cause__
    if (
        getattr(cause, "sqlstate", None) == POSTGRESQL_DISK_FULL
        or getattr(cause, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
    ):
        _full_until = time.monotonic() + FULL_FOR_SECONDS


def is_disk_full(error: BaseException | None) -> bool:
    """For an error in writing a file."""
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)


def was_just_full() -> bool:
    return time.monotonic() < _full_until
