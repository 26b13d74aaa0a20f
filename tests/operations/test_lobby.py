"""The lobby over real sockets, on one process and on two workers."""

import contextlib
import json
import re

import httpx
import pytest
from websockets.sync.client import connect

from tests.harness.site import Site

CSRF = "a" * 32


@pytest.fixture(scope="module", params=["one process", "two workers"])
def sites(request, tmp_path_factory):
    if request.param == "two workers":
        yield request.getfixturevalue("workers")
    else:
        with Site(tmp_path_factory.mktemp("site")) as site:
            yield site, site


class Person:
    def __init__(self, site, session, stack):
        cookie = f"sessionid={session}; csrftoken={CSRF}"
        headers = {"Cookie": cookie, "X-CSRFToken": CSRF, "Origin": site.url}
        self.http = stack.enter_context(
            httpx.Client(base_url=site.url, headers=headers, timeout=60, trust_env=False)
        )
        address = f"ws://127.0.0.1:{site.port}/ws/page/"
        self.page = stack.enter_context(connect(address, additional_headers=headers, proxy=None))
        self.known = {}

    def send(self, **frame):
        self.page.send(json.dumps(frame))

    def until(self, name, wanted):
        while name not in self.known or not wanted(self.known[name]):
            frame = json.loads(self.page.recv(60))
            self.known[frame.get("name")] = frame.get("data")
        return self.known[name]

    def search(self, status):
        return self.until("search", lambda search: (search and search["status"]) == status)

    def accept(self):
        self.send(type="search-accept", call=self.search("asked")["call"])


@pytest.fixture
def three(sites):
    sessions = json.loads(sites[0].python("from benchmarks import seeding; seeding.sessions(3)"))
    with contextlib.ExitStack() as stack:
        yield [Person(sites[n % 2], session, stack) for n, session in enumerate(sessions)]


def test_one_waits_another_sees_them_live_and_one_tap_seats_both(three):
    anna, boris, vera = three
    for watcher in (boris, vera):
        watcher.send(type="subscribe", topic="seeks")
        watcher.until("seeks", lambda seeks: not seeks["rows"])
    anna.http.post("/search/", data={"games": "kon"})
    ((_key, row),) = boris.until("seeks", lambda seeks: seeks["rows"])["rows"]
    vera.until("seeks", lambda seeks: seeks["rows"])
    boris.http.post(re.search('formaction="(.+?)"', row)[1])
    for player in (anna, boris):
        player.accept()
    assert anna.search("seated")["table"] == boris.search("seated")["table"]
    vera.until("seeks", lambda seeks: not seeks["rows"])
    anna.send(type="search-arrive", call=anna.search("seated")["call"])
    anna.send(type="sync")
    anna.search(None)


def test_the_computer_waits_and_one_who_does_not_answer_is_left_out(three, sites):
    anna, boris, vera = three
    anna.http.post("/ranked/chess/")
    code = anna.http.post("/play/chess/").headers["Location"].split("/")[2]
    vera.send(type="search-start", game="chess", preset="", seats=0, clock="")
    anna.accept()
    vera.search("asked")
    sites[0].python(
        "from lobby.models import Search; from django.db.models import F; import datetime"
        "\nSearch.objects.update(asked_at=F('asked_at') - datetime.timedelta(minutes=1))"
    )
    vera.search(None)
    anna.search("searching")
    boris.http.post("/ranked/chess/")
    anna.accept()
    boris.accept()
    table = anna.search("seated")["table"]
    assert boris.search("seated")["table"] == table
    assert vera.http.get("/api/v1/me/tables").json()["results"] == []
    waiting = anna.http.get(f"/api/v1/tables/{code}").json()
    assert (waiting["status"], waiting["places"]) == ("playing", None)
