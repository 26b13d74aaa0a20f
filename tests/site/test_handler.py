"""Requests share a few threads, and none that waits holds the others up."""

import asyncio
import threading

import httpx
import pytest
from django.http import HttpResponse, StreamingHttpResponse
from django.urls import path

from konsite import handler

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.urls(__name__)]
PATIENCE = 30
entered, let_go = threading.Semaphore(0), threading.Semaphore(0)


def thread(request):
    return HttpResponse(str(threading.get_native_id()))


def held(request):
    entered.release()
    assert let_go.acquire(timeout=PATIENCE)
    return thread(request)


urlpatterns = [
    path("thread", thread),
    path("held", held),
    path("stream", lambda request: StreamingHttpResponse(iter("abc"))),
]


@pytest.fixture
def pages():
    return handler.Handler()


@pytest.fixture
async def client(pages):
    transport = httpx.ASGITransport(pages)
    async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
        yield client


async def fill_every_thread(client):
    requests = [asyncio.create_task(client.get("/held")) for _thread in range(handler.THREADS)]
    for _request in requests:
        assert await asyncio.to_thread(entered.acquire, timeout=PATIENCE)
    return requests


async def test_a_crowd_shares_a_few_threads(client, pages):
    pages.threads.patience = PATIENCE
    answers = await asyncio.gather(*(client.get("/thread") for _visitor in range(40)))
    assert len({int(answer.text) for answer in answers}) <= handler.THREADS


async def test_requests_that_wait_for_something_let_the_line_move_on(client):
    slow = await fill_every_thread(client)
    quick = await client.get("/thread")
    let_go.release(len(slow))
    threads = {int(answer.text) for answer in (quick, *await asyncio.gather(*slow))}
    assert len(threads) == handler.THREADS + 1


async def test_a_probe_does_not_stand_in_the_line(client, pages):
    pages.threads.patience = PATIENCE
    slow = await fill_every_thread(client)
    assert (await client.get("/healthz")).json() == {"alive": True}
    assert not any(request.done() for request in slow)
    let_go.release(len(slow))
    await asyncio.gather(*slow)


async def test_requests_whose_clients_have_left_give_their_places_back(client, pages):
    pages.threads.patience = PATIENCE
    slow = await fill_every_thread(client)
    for request in slow:
        request.cancel()
    async with asyncio.timeout(PATIENCE / 2):
        assert (await client.get("/thread")).status_code == 200
    let_go.release(len(slow))


async def test_a_streamed_answer_arrives_whole(client):
    assert (await client.get("/stream")).text == "abc"
