"""The writers of one process take turns at SQLite by a lock, not by polling."""

import contextlib
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import IntegrityError, OperationalError

from background import writers
from background.sqlite3.base import DatabaseWrapper
from konsite import environment
from tests.harness.site import wait_until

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


@pytest.mark.parametrize(("head_start", "order"), [(3600, [3, 1, 2, 0]), (0, [0, 1, 2, 3])])
def test_a_move_overtakes_the_writes_that_have_not_waited_too_long(
    connect, monkeypatch, head_start, order
):
    monkeypatch.setattr(writers, "HEAD_START_SECONDS", head_start)

    def write(number, rank):
        with rank():
            connect(seconds=60).cursor().execute(f"INSERT INTO counts VALUES ({number})")

    holder = connect(seconds=60)
    holder.cursor().execute("BEGIN IMMEDIATE")
    ranks = [writers.last, contextlib.nullcontext, contextlib.nullcontext, writers.first]
    with ThreadPoolExecutor(4) as threads:
        for number, rank in enumerate(ranks):
            threads.submit(write, number, rank)
            wait_until(lambda n=number: len(holder.lock.waiting) > n, 30, "a place in the line")
        holder.commit()
        # A loop that comes straight back goes behind those who were waiting.
        with writers.last():
            holder.cursor().execute("INSERT INTO counts VALUES (4)")
    written = holder.cursor().execute("SELECT n FROM counts ORDER BY rowid").fetchall()
    assert [n for (n,) in written] == [*order, 4]
