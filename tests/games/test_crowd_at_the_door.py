"""More sockets connect than a worker can admit at once."""

import asyncio
import threading

import pytest

from games import connections
from games import socket as table_socket
from games.tables import broadcast
from realtime import database, hub
from tests.sockets import PATIENCE, connect

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("live")]


@pytest.fixture
def slow_door(monkeypatch):
    """Call it to make every later admission hang until the event that it returns is set."""
    let_in, admit = threading.Event(), table_socket.TableSocket._admit

    def hang(socket):
        let_in.wait(2 * PATIENCE)
        return admit(socket)

    def close():
        monkeypatch.setattr(table_socket.TableSocket, "_admit", hang)
        return let_in

    yield close
    let_in.set()


async def test_those_inside_play_on_and_those_outside_hear_that_they_wait(
    table, slow_door, monkeypatch
):
    code, players = table
    inside = await connect(code, players[0])
    monkeypatch.setattr(table_socket, "WAITING_PONG_SECONDS", 0.05)
    let_in = slow_door()
    crowd = [await connect(code, greeted=False) for _socket in range(2 * database.PLAY_THREADS)]
    for socket in crowd:
        assert (await socket.next("pong", "table"))["type"] == "pong"
    await inside.send(type="chat", phrase="hello", ref=1)
    await inside.next("ack")
    await inside.send(type="move", seq=inside.table["seq"], move="flip")
    moved = await inside.next("table")
    let_in.set()
    for socket in crowd:
        assert (await socket.next("table"))["seq"] >= moved["seq"]


async def test_a_socket_that_is_dropped_while_it_is_admitted_is_forgotten(table, slow_door):
    let_in = slow_door()
    socket = await connect(table[0], greeted=False)
    assert broadcast.group_of(table[0]) in hub.start().listeners
    socket.line.future.cancel()
    await asyncio.wait([socket.line.future])
    assert broadcast.group_of(table[0]) not in hub.start().listeners
    let_in.set()
    assert (await connect(table[0])).table["status"] == "playing"


async def test_a_ping_is_answered_while_the_database_hangs(table, monkeypatch):
    socket, let_go = await connect(table[0], table[1][0]), threading.Event()
    monkeypatch.setattr(connections, "LATEST_PONG_SECONDS", 0.05)
    monkeypatch.setattr(connections, "_seqs", lambda codes: let_go.wait(2 * PATIENCE) and {})
    try:
        await socket.send(type="ping")
        assert await socket.next("pong") == {"type": "pong", "seq": socket.table["seq"]}
    finally:
        let_go.set()
