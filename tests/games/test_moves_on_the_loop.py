"""On PostgreSQL a socket's ordinary move needs no thread, and every other still gets one."""

import asyncio

import pytest
from django.db import connection

from games.actions import move
from games.tables import sql
from games.tables.snapshot import Snapshot
from realtime import worker
from tests.harness.site import wait_until
from tests.sockets import PATIENCE, connect, outside
from tests.tables import log_of, open_table, people, play

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.usefixtures("live"),
    pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has no such way"),
]


@pytest.fixture
def table():
    players = people(2)
    return open_table(players), players


@pytest.fixture
def on_threads(monkeypatch):
    made, real = [], move.move

    def counted(code, caller, seq, text, *more):
        made.append(text)
        return real(code, caller, seq, text, *more)

    monkeypatch.setattr(move, "move", counted)
    return made


async def moved(socket, text, seq):
    await socket.send(type="move", seq=seq, move=text, ref=1)
    return await socket.next("ack", "error")


async def test_an_ordinary_move_is_stored_and_shown_without_a_thread(table, on_threads):
    code, players = table
    mover, rival = [await connect(code, caller) for caller in players]
    assert (await moved(mover, "stop", mover.table["seq"]))["type"] == "ack"
    assert (await rival.next("table"))["turn"] == [1]
    assert (await outside(log_of, code))[-1] == {"seat": 0, "move": "stop"}
    assert on_threads == []


async def test_a_move_that_must_read_the_log_goes_to_a_thread(table, on_threads):
    code, players = table
    socket = await connect(code, players[0])
    await moved(socket, "stop", socket.table["seq"])
    assert (await moved(socket, "stop", socket.table["seq"]))["error"] == "stale"
    assert on_threads == ["stop"]


async def test_the_same_move_from_two_tabs_at_once_is_played_once(table):
    code, players = table
    tabs = [await connect(code, players[0]) for _tab in range(2)]
    answers = await asyncio.gather(*(moved(tab, "flip", tab.table["seq"]) for tab in tabs))
    assert sorted(answer.get("error", "") for answer in answers) == ["", "stale"]
    assert [entry for entry in await outside(log_of, code) if "move" in entry] == [
        {"seat": 0, "move": "flip"}
    ]


async def test_frames_drafted_for_a_write_that_fails_reach_nobody(table, monkeypatch):
    code, players = table
    mover, rival = [await connect(code, caller) for caller in players]
    with monkeypatch.context() as patch:
        patch.setattr(sql, "conditional_write", lambda *write: ("SELECT pg_sleep(9)", []))
        lines = worker.start().mover.lines
        await lines.fetch("SET statement_timeout = 200", [])
        assert (await moved(mover, "stop", mover.table["seq"]))["error"] == "unavailable"
    await moved(mover, "flip", mover.table["seq"])
    assert (await rival.next("table"))["events"][0]["type"] == "flip"


async def test_a_connection_that_the_database_ended_costs_no_move(table, on_threads):
    code, players = table
    first, second = [await connect(code, caller) for caller in players]
    seq = (await moved(first, "stop", first.table["seq"]))["seq"]
    (line,) = worker.start().mover.lines.idle
    end = "SELECT pg_terminate_backend(%s)"
    await outside(lambda pid: connection.cursor().execute(end, [pid]), line.raw.backend_pid)
    await asyncio.to_thread(wait_until, lambda: not line.is_open, PATIENCE, "the line to close")
    assert (await moved(second, "flip", seq))["type"] == "ack"
    assert on_threads == []


async def test_a_value_larger_than_the_sockets_buffer_arrives_whole(table):
    lines = worker.start().mover.lines
    assert await lines.fetch("SELECT length(%s::text)", ["ж" * 5_000_000]) == b"5000000"


def test_rows_read_as_json_equal_those_that_the_models_read(table):
    code, _players = table
    play(code, "flip")
    read = Snapshot.read(code)
    for row in (read.table, *read.seats, *(seat.user for seat in read.seats)):
        stored = type(row).objects.get(pk=row.pk)
        for name in sql._fields(type(row)):
            got, wanted = getattr(row, name), getattr(stored, name)
            assert (got, type(got)) == (wanted, type(wanted)), name
