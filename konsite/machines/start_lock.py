"""Machines that start together take turns, so only the first migrates."""

import contextlib
import logging
import time
from collections.abc import Iterator

from django.db import connection

from background.database import libpq_parameters

logger = logging.getLogger("kon.machines")
LOCK = int.from_bytes(b"konstart")


@contextlib.contextmanager
def held() -> Iterator[None]:
    """A transaction's lock on a connection of its own, which holds behind PgBouncer too."""
    import psycopg

    with (
        connection.wrap_database_errors,
        psycopg.connect(**libpq_parameters(), prepare_threshold=None) as holder,
    ):
        holder.execute("SET LOCAL idle_in_transaction_session_timeout = 0")

        def take() -> bool:
            answer = holder.execute("SELECT pg_try_advisory_xact_lock(%s)", [LOCK])
            return answer.fetchone() == (True,)

        if not take():
            logger.info("Another machine is starting; waiting for it")
            while not take():
                time.sleep(0.2)
        yield
