"""The writers of one process take turns at SQLite by a lock, not by polling."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import IntegrityError, OperationalError

from konsite import environment
from konsite.queued_sqlite3.base import DatabaseWrapper

pytestmark = pytest.mark.django_db


@pytest.fixture
def connect(tmp_path):
    def new(seconds=20):
        given = environment.sqlite(tmp_path / "file") | {"TIME_ZONE": None, "AUTOCOMMIT": True}
        given |= {"CONN_MAX_AGE": 0, "CONN_HEALTH_CHECKS": False}
        given["OPTIONS"]["timeout"] = seconds
        connection = DatabaseWrapper(given)
        connection.ensure_connection()
        # SQLite's own waiting is off, so only the lock can keep a writer from failing.
        connection.connection.execute("PRAGMA busy_timeout=0")
        return connection

    new().cursor().execute("CREATE TABLE counts (n INTEGER UNIQUE)")
    return new


def test_writers_wait_for_each_other_and_lose_nothing(connect):
    def count(connection):
        cursor = connection.cursor()
        connection.connection.execute("PRAGMA synchronous=OFF")
        for _step in range(20):
            cursor.execute("BEGIN IMMEDIATE")
            cursor.execute("INSERT INTO counts SELECT count(*) FROM counts")
            connection.commit()
            cursor.execute("INSERT INTO counts SELECT count(*) FROM counts")

    connections = [connect() for _thread in range(6)]
    for connection in connections:
        connection.inc_thread_sharing()
    with ThreadPoolExecutor(6) as threads:
        list(threads.map(count, connections))
    assert connect().cursor().execute("SELECT max(n) FROM counts").fetchone() == (239,)


@pytest.mark.parametrize("ending", ["commit", "rollback", "close"])
def test_a_transaction_keeps_writers_out_until_it_ends_in_any_way(connect, ending):
    first, second = connect(), connect(seconds=0.01)
    first.cursor().execute("BEGIN IMMEDIATE")
    assert second.cursor().execute("SELECT count(*) FROM counts").fetchone() == (0,)
    with pytest.raises(OperationalError, match="locked"):
        second.cursor().execute("INSERT INTO counts VALUES (1)")
    getattr(first, ending)()
    assert second.cursor().execute("INSERT INTO counts VALUES (1)").rowcount == 1


def test_a_write_that_fails_lets_the_next_in(connect):
    first, second = connect(), connect(seconds=0.01)
    with pytest.raises(IntegrityError):
        first.cursor().execute("INSERT INTO counts VALUES (1), (1)")
    assert second.cursor().execute("INSERT INTO counts VALUES (1)").rowcount == 1
