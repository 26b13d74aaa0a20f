"""One clock for all the machines of a site: that of their PostgreSQL server.

Deadlines, leases and the pulse are written on one machine and read on another. So `timezone.now`,
which Django and the libraries call too, is corrected by how far this machine's clock is off.
"""

import functools
import logging
from datetime import datetime, timedelta
from typing import Any

from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils import timezone

logger = logging.getLogger("kon.clock")
CHECK_SECONDS = 5
WORTH_A_WARNING = timedelta(seconds=1)

machines_now = timezone.now
correction = timedelta()
_is_checked = False


@functools.wraps(machines_now)
def now() -> datetime:
    return machines_now() + correction


def install() -> None:
    """Before any model is imported, as their defaults keep the function."""
    timezone.now = now


def check() -> None:
    if connection.vendor == "postgresql":
        connection.ensure_connection()
        _ask(connection)


def check_at_first(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    """So that a process has the site's time before it has read or written anything."""
    if connection.vendor == "postgresql" and not _is_checked:
        _ask(connection)


def _ask(database: Any) -> None:
    global _is_checked
    with database.wrap_database_errors:
        asked_at = machines_now()
        (told,) = database.connection.execute("SELECT clock_timestamp()").fetchone()
        correct(asked_at, told, machines_now())
    _is_checked = True


def correct(asked_at: datetime, told: datetime, answered_at: datetime) -> None:
    """By no more than the answer proves, so that a slow one does not disturb a clock."""
    global correction
    before, correction = correction, min(max(correction, told - answered_at), told - asked_at)
    if abs(correction - before) > WORTH_A_WARNING:
        logger.warning(
            "This machine's clock differs from the database's by %+.1f s; the site keeps to the "
            "database's",
            -correction.total_seconds(),
        )
