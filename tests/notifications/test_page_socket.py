"""The page socket on one worker, and presence between workers."""

import asyncio
import threading
import time

import pytest
from channels.testing import WebsocketCommunicator
from django.core.cache import cache
from django.db import transaction
from django.utils import translation

from accounts import blocks
from core.problems import Problem
from konsite.asgi import application
from notifications.inbox import notify, withdraw
from realtime import hub, online, page_socket, pages, topics
from tests.notifications.sample.kinds import MOVE
from tests.sockets import OPENED, PATIENCE, Socket, outside
from tests.tables import browser_of, people

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("live")]


@pytest.fixture(autouse=True)
def own_registrations(monkeypatch):
    monkeypatch.setattr(pages, "TOPICS", {})
    monkeypatch.setattr(pages, "HANDLERS", {})
    monkeypatch.setattr(pages, "STATES", {"bell": pages.STATES["bell"]})
    monkeypatch.setattr(topics, "PAUSE_SECONDS", 0.01)


@pytest.fixture
def players():
    return people(3)


async def open_page(caller=None, language="en", client=None, greeted=True):
    headers = [(b"host", b"testserver")]
    if client := client or (caller and await outside(browser_of, caller)):
        headers.append((b"cookie", f"sessionid={client.cookies['sessionid'].value}".encode()))
    page = Socket(WebsocketCommunicator(application, f"/ws/page/?language={language}", headers))
    OPENED.append(page)
    assert (await page.line.connect(PATIENCE))[0]
    if greeted:
        assert (await page.next("hello"))["signed_in"] is bool(client)
    return page


async def answer(page, **frame):
    await page.send(ref=1, **frame)
    return await page.next("ack", "error")


async def unread(page):
    return len((await page.next("state"))["data"]["unread"])


async def test_the_badge_comes_and_goes_on_every_device_and_heals_on_connecting(players):
    anna = players[0]
    first = await open_page(anna)
    assert await unread(first) == 0
    await outside(notify, anna.user, MOVE, "/t/a/", "move:a:1")
    second = await open_page(anna)
    assert [await unread(page) for page in (first, second)] == [1, 1]
    await outside(withdraw, anna.user, prefix="move:a:")
    assert [await unread(page) for page in (first, second)] == [0, 0]


async def test_a_message_reaches_only_its_player_and_only_after_commit(players):
    own, other = [await open_page(caller) for caller in players[:2]]

    def tell(caller, word, commit=True):
        with transaction.atomic():
            pages.tell_user(caller.user.pk, {"type": "news", "word": word})
            transaction.set_rollback(not commit)

    await outside(tell, players[0], "lost", commit=False)
    await outside(tell, players[0], "own")
    pages.tell_user(players[1].user.pk, {"type": "news", "word": "other"})
    assert [(await page.next("news"))["word"] for page in (own, other)] == ["own", "other"]


async def test_a_topic_is_computed_once_for_each_language_and_burst_of_changes():
    computed, value = [], [0]

    def snapshot(key):
        computed.append(translation.get_language())
        return {"key": key, "value": value[0]}

    pages.register_topic("room:", snapshot)
    readers = [await open_page(language=language) for language in ("en", "ru", "en", "ru")]
    for page in readers:
        await page.send(type="subscribe", topic="room:a")
        assert (await page.next("topic"))["data"] == {"key": "a", "value": 0}
    for value[0] in range(1, 51):
        pages.topic_changed("room:a")
    assert [(await page.next("topic"))["data"]["value"] for page in readers] == [50] * 4
    assert sorted(computed) == ["en", "en", "ru", "ru"]


async def test_a_topic_follows_a_block_on_both_sides_with_no_new_snapshot(players):
    ids, computed = [caller.user.pk for caller in players], []
    pages.register_topic(
        "all",
        lambda key: computed.append(key) or {"ids": ids},
        lambda seen, viewer: {"ids": [i for i in seen["ids"] if not viewer.is_apart_from(i)]},
    )
    anna, boris = [await open_page(caller) for caller in players[:2]]
    for page in (anna, boris):
        await page.send(type="subscribe", topic="all")
        assert (await page.next("topic"))["data"]["ids"] == ids
    await outside(blocks.set_block, players[0].user, players[1].user, True)
    assert (await anna.next("topic"))["data"]["ids"] == [ids[0], ids[2]]
    assert (await boris.next("topic"))["data"]["ids"] == ids[1:]
    assert len(computed) == 1


async def test_frames_reach_their_handler_and_bad_ones_get_their_error(players):
    def missing(key):
        raise Problem("not_found", "No such room.")

    pages.register_handler("echo", lambda me, frame: {me.user.name: frame["n"]}, n=int)
    pages.register_topic("room:", missing)
    page = await open_page(players[0])
    for text, error in (
        ("[", "bad_request"),
        ('{"type": []}', "bad_request"),
        ('{"type": "echo", "n": true}', "bad_request"),
        ('{"type": "subscribe", "topic": "none"}', "not_found"),
        ('{"type": "subscribe", "topic": "room:x"}', "not_found"),
        (" " * 5000, "too_large"),
    ):
        await page.line.send_to(text_data=text)
        assert (await page.next("error"))["error"] == error
    assert await answer(page, type="echo", n=5) == {"type": "ack", "ref": 1, "data": {"Анна": 5}}
    assert (await answer(await open_page(), type="echo", n=5))["error"] == "unauthenticated"


async def test_a_handlers_fault_does_not_leave_its_page_counted(players):
    pages.register_handler("faulty", lambda me, frame: 1 / 0)
    page = await open_page(players[0])
    await page.send(type="faulty")
    with pytest.raises(ZeroDivisionError):
        await page.line.wait(PATIENCE)
    assert not hub.start().service(page_socket.OpenPages).by_user


async def test_another_sites_page_is_refused():
    headers = [(b"host", b"testserver"), (b"origin", b"https://example.com")]
    page = Socket(WebsocketCommunicator(application, "/ws/page/", headers))
    OPENED.append(page)
    assert not (await page.line.connect(PATIENCE))[0]


async def test_too_many_pages_and_too_many_frames_are_refused(players, settings):
    settings.MOST_SOCKETS = 1
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"frames": (2, 600)}
    page = await open_page(players[0])
    assert await (await open_page(players[0], greeted=False)).close_code() == 4429
    for _frame in range(6):
        await page.send(type="look", path="/")
    assert await page.close_code() == 4429


async def test_signing_out_closes_only_that_devices_page(players):
    client = await outside(browser_of, players[0])
    leaving, staying = await open_page(client=client), await open_page(players[0])
    await outside(client.post, "/accounts/logout/")
    assert await leaving.close_code() == 4401
    assert (await answer(staying, type="sync"))["type"] == "ack"


async def test_a_player_is_online_from_their_first_page_until_a_while_after_their_last(
    players, monkeypatch
):
    me, notices, loop = players[0].user.pk, asyncio.Queue(), asyncio.get_running_loop()

    def hear(came, left, **signal):
        loop.call_soon_threadsafe(notices.put_nowait, (came, left))

    online.presence_changed.connect(hear)
    monkeypatch.setattr(page_socket, "LINGER_SECONDS", 600)
    first, second = await open_page(players[0]), await open_page(players[0])
    await answer(first, type="look", path="/t/a/")
    await hub.start().service(page_socket.OpenPages).report_presence()
    assert await notices.get() == ({me}, set())
    assert (online.online_count(), online.online_among([me, me + 1])) == (1, {me})
    assert (online.is_looking(me, "/t/a/"), online.is_looking(me, "/")) == (True, False)
    for page in (first, second):
        await page.line.disconnect(timeout=PATIENCE)
    await hub.start().service(page_socket.OpenPages).report_presence()
    assert (online.online_count(), online.is_looking(me)) == (1, False)
    monkeypatch.setattr(page_socket, "LINGER_SECONDS", 0)
    assert await notices.get() == (set(), {me})


async def test_a_silent_workers_players_go_offline_but_not_while_redis_is_away(monkeypatch):
    here, there, nothing = online.Reports(), online.Reports(), frozenset()
    there.exchange({1: nothing})
    here.exchange({2: nothing})
    assert set(here.everybody) == {1, 2}
    cache.clear()
    monkeypatch.setattr(online, "MISSING_SECONDS", 1e-9)
    with monkeypatch.context() as outage:
        outage.setattr(cache, "away_until", time.monotonic() + 600, raising=False)
        here.exchange({2: nothing})
        assert set(here.everybody) == {1, 2}
    here.exchange({2: nothing})
    assert set(here.everybody) == {2}


async def test_the_event_loop_never_waits_for_redis(players, monkeypatch):
    page = await open_page(players[0])

    def refuse_on_the_loop(keys):
        assert threading.current_thread() is not threading.main_thread()
        return {}

    async def hang(group, message):
        await asyncio.Event().wait()

    monkeypatch.setattr(cache, "get_many", refuse_on_the_loop)
    monkeypatch.setattr(hub.start().layer, "group_send", hang)
    assert online.Reports().current() == {}
    pages.tell_user(players[0].user.pk, {"type": "news"})
    assert await page.next("news")
