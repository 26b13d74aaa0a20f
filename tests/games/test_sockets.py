"""The socket contract, on a running worker."""

import asyncio
import json
from random import Random

import pytest
from channels.testing import WebsocketCommunicator
from django.contrib.sessions.models import Session

from background import pool
from games import connections
from games.jobs import pool_jobs
from konsite.asgi import application
from realtime import hub
from tests.faulty_bots import crash, overthink
from tests.sockets import PATIENCE, connect, outside
from tests.tables import guest, log_of, open_table, play, sitting

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("live")]


async def test_everybody_gets_their_own_view_of_a_move(table):
    code, players = table
    sockets = [await connect(code, caller) for caller in (*players, None)]
    await sockets[0].send(type="move", seq=sockets[0].table["seq"], move="flip")
    frames = [await socket.next("table") for socket in sockets]
    assert [frame["seat"] for frame in frames] == [0, 1, None]
    assert [len(frame["view"]["hand"]) for frame in frames] == [3, 3, 0]
    assert {frame["events"][0]["type"] for frame in frames} == {"flip"}
    assert frames[1]["url"] == f"http://testserver/t/{code}/"


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("not json", "bad_request"),
        ("[" * 2000, "bad_request"),
        ('{"type": ["move"]}', "bad_request"),
        ('{"type": "move", "seq": true, "move": "flip"}', "bad_request"),
        ('{"type": "move", "seq": 0, "move": "flip"}', "stale"),
        ('{"type": "move", "seq": 2, "move": "dance"}', "illegal_move"),
        (json.dumps({"type": "move", "seq": 2, "move": "x" * 5000}), "too_large"),
    ],
    ids=range(7),
)
async def test_a_bad_frame_gets_its_error_and_the_socket_stays_open(table, text, error):
    socket = await connect(table[0], table[1][0])
    await socket.line.send_to(text_data=text)
    assert (await socket.next("error"))["error"] == error
    await socket.send(type="ping")
    assert await socket.next("pong") == {"type": "pong", "seq": socket.table["seq"]}


async def test_no_generated_frame_breaks_the_socket(table, no_limits):
    socket, rng = await connect(table[0], table[1][1]), Random(5)
    values = [
        None,
        True,
        -1,
        2,
        2**70,
        1.5,
        "",
        "\0",
        "\ud800",
        "flip",
        "hello",
        "ж" * 300,
        [],
        {"a": []},
    ]
    for ref in range(300):
        fields = {
            name: rng.choice(values)
            for name in ("seq", "move", "value", "phrase", "text")
            if rng.random() < 0.6
        }
        await socket.send(
            type=rng.choice(["move", "entropy", "chat", "table", None]), ref=ref, **fields
        )
        assert await socket.next("error", "ack")
    await socket.line.send_to(bytes_data=b"\xff")
    assert (await socket.next("error"))["error"] == "bad_request"
    assert len(await outside(log_of, table[0])) == 1


async def test_a_flood_is_refused_and_then_cut_off(table, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"frames": (3, 3600)}
    socket = await connect(table[0])
    for _ in range(8):
        await socket.send(type="ping")
    assert (await socket.next("error"))["error"] == "rate_limited"
    assert await socket.close_code() == 4429


async def test_a_player_has_only_so_many_sockets(table, settings):
    settings.MOST_SOCKETS = 2
    code, (player, _other) = table
    first, _second = await connect(code, player), await connect(code, player)
    assert await (await connect(code, player, greeted=False)).close_code() == 4429
    await first.close()
    assert (await connect(code, player)).table["seat"] == 0


async def test_a_spectator_cannot_move_and_a_missing_table_is_named(table):
    spectator = await connect(table[0])
    await spectator.send(type="move", seq=spectator.table["seq"], move="flip")
    assert (await spectator.next("error"))["error"] == "unauthenticated"
    lost = await connect("AAAAAAAAAAAA", greeted=False)
    assert (await lost.next("error"))["error"] == "not_found"
    assert await lost.close_code() == 4404


@pytest.mark.parametrize(
    ("origin", "admitted"),
    [("http://testserver", True), ("http://other.localhost", False), ("null", False)],
)
async def test_a_browsers_socket_must_come_from_the_site(table, origin, admitted):
    headers = [(b"host", b"testserver"), (b"origin", origin.encode())]
    line = WebsocketCommunicator(application, f"/ws/tables/{table[0]}/", headers)
    assert (await line.connect(PATIENCE))[0] is admitted
    await line.disconnect(timeout=PATIENCE)


async def test_a_returning_player_gets_the_moves_they_missed(table):
    code, players = table
    seq = (await outside(sitting, code)).table.seq
    await outside(play, code, "flip", "stop")
    socket = await connect(code, players[0], since=seq)
    assert [event["type"] for event in socket.table["events"]] == ["flip", "stop"]


@pytest.mark.parametrize("pings", [True, False])
async def test_a_dropped_broadcast_is_made_up_for(table, monkeypatch, pings):
    code, players = table
    socket = await connect(code, players[1])
    monkeypatch.setattr(hub, "publish", lambda *message, **options: None)
    await outside(play, code, "flip", "flip")
    if pings:
        await socket.send(type="ping")
        assert (await socket.next("pong"))["seq"] == socket.table["seq"] + 2
    assert [event["seat"] for event in (await socket.next("table"))["events"]] == [0, 1]


async def test_two_tabs_show_the_same_and_closing_one_leaves_the_player_present(table, clock):
    code, players = table
    one, two = await connect(code, players[0]), await connect(code, players[0])
    await two.send(type="move", seq=two.table["seq"], move="flip")
    assert await one.next("table") == await two.next("table")
    await two.close()
    clock.wait(2)
    sockets = hub.start().service(connections.Connections)
    await sockets.sweep()
    await sockets.mark_present()
    mine, other = (await outside(sitting, code)).seats
    assert (mine.dropped, mine.seen_at, other.seen_at < clock.now) == (False, clock.now, True)


async def dropped_becomes(code, wanted):
    async with asyncio.timeout(PATIENCE):
        while (await outside(sitting, code)).seats[0].dropped != wanted:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    return True


async def test_a_socket_that_closes_or_falls_silent_is_a_dropped_connection(table, monkeypatch):
    code, players = table
    await (await connect(code, players[0])).close()
    assert await dropped_becomes(code, True)
    socket = await connect(code, players[0])
    assert await dropped_becomes(code, False)
    with monkeypatch.context() as patch:
        patch.setattr(connections, "SILENCE_SECONDS", 0)
        assert await dropped_becomes(code, True)
    await socket.send(type="ping")
    assert await dropped_becomes(code, False)


async def test_each_socket_reads_names_in_its_own_language():
    player = await outside(guest)
    code = await outside(open_table, [player], "chess", bots=["easy"])
    sockets = [await connect(code, player, language=language) for language in ("en", "ru")]
    await sockets[0].send(type="move", seq=sockets[0].table["seq"], move="e2e4")
    names = [(await socket.next("table"))["players"][1]["name"] for socket in sockets]
    assert names == ["Novice", "Новичок"]


@pytest.mark.parametrize(
    ("failure", "logged"), [(overthink, "TimeoutError"), (crash, "ChildProcessError")]
)
async def test_a_bot_that_overruns_or_crashes_is_logged_and_the_table_goes_on(
    monkeypatch, caplog, failure, logged
):
    monkeypatch.setattr(pool_jobs, "choose", failure)
    monkeypatch.setattr(pool, "LIMIT_SECONDS", 0.2)
    player = await outside(guest)
    socket = await connect(await outside(open_table, [player], bots=["hard"]), player)
    await socket.send(type="move", seq=socket.table["seq"], move="flip")
    await socket.next("table")
    assert (await socket.next("table"))["events"][0]["type"] == "flip"
    assert "kon hard failed" in caplog.text
    assert logged in caplog.text


async def test_entropy_is_taken_once_and_mixed_into_later_shuffles(table):
    code, players = table
    socket = await connect(code, players[0])
    for value, taken in (("ab" * 16, True), ("cd" * 16, False)):
        await socket.send(type="entropy", value=value)
        assert await socket.next("entropy") == {
            "type": "entropy",
            "value": value,
            "taken": taken,
            "from": 1,
        }
    await outside(play, code, "stop", "stop")
    assert [entry.get("entropy") for entry in await outside(log_of, code) if "chance" in entry] == [
        None,
        ["ab" * 16],
    ]


async def test_each_socket_is_refused_in_its_own_language(table):
    sockets = [await connect(table[0], table[1][1], language=language) for language in ("en", "ru")]
    for socket in sockets:
        await socket.send(type="move", seq=socket.table["seq"], move="flip")
    messages = [(await socket.next("error"))["message"] for socket in sockets]
    assert messages == ["It is not your turn.", "Сейчас не ваш ход."]


async def test_a_socket_catches_up_in_its_own_language(monkeypatch):
    player = await outside(guest)
    code = await outside(open_table, [player], "chess", bots=["easy"])
    sockets = [await connect(code, player, language=language) for language in ("en", "ru")]
    monkeypatch.setattr(hub, "publish", lambda *message, **options: None)
    await outside(play, code, "e2e4")
    for socket in hub.start().sockets:
        socket.catch_up_soon()
    names = [(await socket.next("table"))["players"][1]["name"] for socket in sockets]
    assert names == ["Novice", "Новичок"]


async def test_a_device_that_was_signed_out_is_shown_no_later_move(table, monkeypatch):
    code, players = table
    socket = await connect(code, players[0])
    monkeypatch.setattr(hub, "publish", lambda *message, **options: None)
    # Only the check of access may speak to it.
    hub.start().service(connections.Connections).by_table.clear()
    await outside(Session.objects.all().delete)
    await outside(play, code, "flip")
    (own,) = hub.start().sockets
    await own.recheck()
    assert (await socket.next("table", "error"))["error"] == "unauthenticated"
    assert await socket.close_code() == 4401


async def test_a_numbered_frame_gets_its_number_back_even_if_it_is_malformed(table):
    socket = await connect(table[0], table[1][0])
    await socket.send(type="move", ref=7)
    assert (await socket.next("error"))["ref"] == 7


async def test_a_move_does_not_wait_behind_a_ping(table, monkeypatch):
    code, players = table
    socket, answered = await connect(code, players[0]), asyncio.Event()

    async def slowly(self, code):
        await answered.wait()

    monkeypatch.setattr(connections.Connections, "stored_seq", slowly)
    await socket.send(type="ping", ref=1)
    await socket.send(type="move", seq=socket.table["seq"], move="flip", ref=2)
    assert (await socket.next("ack", "pong"))["ref"] == 2
    answered.set()
    assert (await socket.next("pong"))["ref"] == 1
