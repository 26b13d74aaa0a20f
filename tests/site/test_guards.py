"""What a client may not talk its way past, and what the probes must notice."""

import shutil
from datetime import timedelta

import httpx
import pytest
from django.db import OperationalError, connection
from django.test import Client
from django.utils import timezone

from accounts.models import User
from background import database
from games.models import Pulse
from games.tables import outages
from konsite import asgi
from tests.sockets import outside
from tests.tables import PASSWORD, browser_of, guest, person

CSRF = "a" * 32
on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="It fills SQLite's disk")


async def post_under_a_root(caller, path, **body):
    """As Daphne passes on a request that has the header `Daphne-Root-Path: /x`."""
    session = (await outside(browser_of, caller)).cookies["sessionid"].value
    async with httpx.AsyncClient(
        transport=httpx.ASGITransport(asgi.application, root_path="/x"),
        base_url="http://localhost",
        cookies={"sessionid": session, "csrftoken": CSRF},
        headers={"X-CSRFToken": CSRF},
    ) as client:
        return await client.post(path, **body)


async def test_a_root_path_gets_past_no_guard_and_into_no_link(live):
    visitor = await outside(guest)
    banned = await outside(person, "Маша", banned_until=timezone.now() + timedelta(days=1))
    fields = {"password1": PASSWORD, "password2": PASSWORD}
    answers = [
        await post_under_a_root(visitor, "/x/accounts/password/set/", data=fields),
        await post_under_a_root(visitor, "/x/api/v1/guests", content=b" " * 100_000),
        await post_under_a_root(banned, "/settings/tokens/", data={"label": "mine"}),
    ]
    assert [answer.status_code for answer in answers] == [404, 404, 302]
    assert answers[-1].headers["Location"] == "/notices/"
    await outside(visitor.user.refresh_from_db)
    assert not visitor.user.has_usable_password()


@pytest.mark.django_db(transaction=True)
def test_a_worker_that_can_read_but_not_write_is_not_ready(monkeypatch):
    def fail():
        raise OperationalError("disk I/O error")

    monkeypatch.setattr(outages, "take_pulse", fail)
    Pulse.objects.create(at=timezone.now() + timedelta(minutes=1))
    assert Client().get("/readyz").status_code == 200
    Pulse.objects.update(at=timezone.now() - timedelta(minutes=1))
    assert Client().get("/readyz").status_code == 503


@on_sqlite
@pytest.mark.django_db(transaction=True)
def test_a_worker_with_a_nearly_full_disk_is_not_ready(monkeypatch):
    usage = shutil.disk_usage(".")._replace(free=100_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
    answer = Client().get("/readyz")
    assert (answer.status_code, answer.json()) == (503, {"database": True, "disk": False})


@on_sqlite
@pytest.mark.django_db(transaction=True)
def test_a_worker_whose_write_found_no_room_is_not_ready(monkeypatch):
    monkeypatch.setattr(database, "_full_until", 0.0)
    connection.cursor().execute("PRAGMA max_page_count = 1")
    monkeypatch.setattr(User.objects, "create_guest", lambda **fields: _write_megabytes())
    try:
        assert Client().post("/api/v1/guests").status_code == 503
    finally:
        connection.close()
    assert Client().get("/readyz").json() == {"database": True, "disk": False}


def _write_megabytes():
    User.objects.create(username="large", password="x" * 20_000_000)
