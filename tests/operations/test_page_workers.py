"""Page sockets on two workers, with PostgreSQL and Redis."""

import json

import pytest
from websockets.sync.client import connect

from tests.harness.site import Site, wait_until

PEOPLE = """
from accounts.models import Token, User
print(*[Token.issue(User.objects.create_user(name)) for name in ("anna", "boris")])
"""


@pytest.fixture
def pair(postgres, redis, tmp_path):
    shared = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
    shared["DJANGO_SETTINGS_MODULE"] = "tests.notifications.sample.settings"
    with Site(tmp_path, **shared) as first, Site(tmp_path, **shared) as second:
        yield first, second


def page_of(site, token):
    headers = {"Authorization": f"Bearer {token}"}
    return connect(f"ws://127.0.0.1:{site.port}/ws/page/", additional_headers=headers, proxy=None)


def until(page, name, wanted):
    while True:
        frame = json.loads(page.recv(60))
        if frame.get("name") == name and wanted(frame["data"]):
            return


def test_the_bell_and_presence_cross_workers_and_outlive_redis_and_a_killed_worker(pair, redis):
    first, second = pair
    tokens = first.python(PEOPLE).split()
    with page_of(first, tokens[0]) as anna, page_of(second, tokens[1]) as boris:

        def invite(key):
            boris.send(json.dumps({"type": "invite", "name": "anna", "key": key, "ref": 1}))
            while json.loads(boris.recv(60))["type"] != "ack":
                pass

        anna.send(json.dumps({"type": "subscribe", "topic": "crowd"}))
        until(anna, "crowd", lambda crowd: crowd["online"] == 2)
        invite("one")
        until(anna, "bell", lambda bell: len(bell["unread"]) == 1)
        redis.kill()
        invite("two")
        wait_until(lambda: "Redis is away" in first.log.read_text(), 30, "the outage to show")
        redis.start()
        until(anna, "bell", lambda bell: len(bell["unread"]) == 2)
        second.kill()
        until(anna, "crowd", lambda crowd: crowd["online"] == 1)
