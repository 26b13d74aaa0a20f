"""Requests, frames and bots are charged to whoever caused them."""

import asyncio
import errno

import httpx
import pytest

from accounts.models import Token
from background import pool
from core import work
from games import scheduler
from konsite import handler
from realtime import hub
from realtime.play import PlayTurns
from tests.sockets import connect, outside
from tests.tables import guest, open_table, play, sitters

pytestmark = pytest.mark.django_db(transaction=True)
ADDRESS, FAR_PAST = "203.0.113.7", 2000


@pytest.fixture
async def pages(monkeypatch):
    monkeypatch.setattr(handler, "REFUSAL_SECONDS", 0)
    made = handler.Handler()
    yield made
    await made.threads.close()


@pytest.fixture
async def client(pages):
    transport = httpx.ASGITransport(pages, client=(ADDRESS, 1))
    async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
        yield client


async def test_a_players_tokens_share_one_allowance_and_others_are_served(client, live):
    user = (await outside(guest)).user
    tokens = [await outside(Token.issue, user) for _token in range(2)]

    def ask(token):
        headers = {"Authorization": f"Bearer {token}", "Accept-Language": "en"}
        return client.get("/api/v1/me/tables", headers=headers)

    assert [(await ask(token)).status_code for token in tokens] == [200, 200]
    payer = work.player(user.pk)
    assert payer.address == ADDRESS and set(work.REQUESTS.accounts) == set(payer)
    work.REQUESTS.charge(payer, FAR_PAST)
    for token in tokens:
        refused = await ask(token)
        assert (refused.status_code, refused.json()["error"]) == (429, "rate_limited")
        assert f"in {refused.headers['Retry-After']} s" in refused.json()["message"]
    assert (await client.get("/api/v1/lobby")).status_code == 200


async def test_a_crawler_gets_a_page_that_says_so_and_a_browser_beside_it_does_not(client):
    work.REQUESTS.charge(work.stranger(ADDRESS), FAR_PAST)
    refused = await client.get("/rules/kon/")
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "21")
    assert "Слишком часто" in refused.text
    assert (await client.get("/healthz")).status_code == 200
    browser = {"Cookie": f"csrftoken={'c' * 32}"}
    assert (await client.get("/rules/kon/", headers=browser)).status_code == 200


async def test_an_upload_that_the_disk_cannot_take_gets_503(client, pages, monkeypatch):
    async def read_body(receive):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(pages, "read_body", read_body)
    answer = await client.post("/open/", content=b"1. e4", headers={"Accept-Language": "en"})
    assert answer.status_code == 503 and "no room for a file" in answer.text


async def test_moves_on_a_socket_count_as_work(live):
    code = await outside(lambda: open_table([guest(), guest()], "chess"))
    white = (await outside(sitters, code))[0]
    socket = await connect(code, white)
    await socket.send(type="move", seq=socket.table["seq"], move="e2e4", ref=1)
    await socket.next("ack")
    payer = work.player(white.user.pk)
    assert work.PLAY.rank(payer) > 0
    work.PLAY.charge(payer, FAR_PAST)
    await socket.send(type="move", seq=0, move="d2d4")
    refusal = await socket.next("error")
    assert (refusal["error"], refusal["retry_after"]) == ("rate_limited", 21)


async def test_a_bot_thinks_at_the_cost_of_its_rival(live, monkeypatch):
    asked, enqueue = asyncio.Queue(), pool.enqueue
    monkeypatch.setattr(
        pool, "enqueue", lambda *job: asked.put_nowait(work.current_payer()) or enqueue(*job)
    )
    rival = await outside(guest)
    code = await outside(open_table, [rival], "chess", bots=["hard"])
    socket = await connect(code, rival)
    payer = work.player(rival.user.pk)
    if socket.table["legal"]:
        await socket.send(type="move", seq=socket.table["seq"], move="e2e4")
    assert (await asked.get()).who == payer.who


async def test_the_bots_of_a_player_past_the_allowance_wait_and_then_go_on(live, moment):
    rival = await outside(guest)
    scheduler.start()
    payer, door = work.player(rival.user.pk), hub.start().service(PlayTurns)
    work.PLAY.charge(payer, 1010)
    code = await outside(open_table, [rival], "chess", bots=["easy"])
    socket = await connect(code, rival)
    if socket.table["legal"]:
        await outside(play, code, socket.table["legal"][0])
    while payer.who not in [waiting.who for waiting in door.line.waiting]:  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    moment.seconds += 60
    while not (table := await socket.next("table"))["legal"]:
        pass
    assert table["length"] > socket.table["length"]
