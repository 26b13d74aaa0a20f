"""Many people at once: a class behind one address, and the cost of their passwords."""

import asyncio
import threading

import pytest
from argon2 import low_level
from django.contrib.auth import hashers
from django.core import mail
from django.db import connection
from django.test import Client

from accounts.models import User
from core import limits
from core.problems import Problem
from konsite import admission
from konsite import settings as real_settings
from tests.accounts.test_accounts import confirm, sign_in, sign_up, signed_in_as
from tests.tables import PASSWORD, at_once, person

CLASS = 40


@pytest.mark.django_db
@pytest.mark.slow
def test_a_class_behind_one_address_plays_as_guests_signs_up_mistypes_and_signs_in():
    for number in range(CLASS):
        client, name = Client(), f"Ученик{number}"
        assert Client().post("/api/v1/guests").status_code == 201
        assert sign_up(name, email=f"{number}@example.org").status_code == 302
        for password in ("wrong", "wrong again", PASSWORD):
            sign_in(name, client, password)
        assert signed_in_as(client).username == name
        reset = Client().post("/accounts/password/reset/", {"email": f"{number}@example.org"})
        assert reset.status_code == 302
    assert len(mail.outbox) == 2 * CLASS


@pytest.mark.parametrize("address", ["203.0.113.7", limits.network("2001:db8::1")])
def test_a_class_watches_in_several_tabs_each_and_an_address_still_has_a_limit(address):
    for _socket in range(CLASS * 4 * 2):
        limits.spend("connections", address)
        limits.take_slot(address)
    with pytest.raises(Problem):
        for _socket in range(100):
            limits.take_slot(address)


@pytest.mark.django_db
def test_guessing_at_one_account_is_stopped_and_costs_the_class_nothing():
    person("Masha"), person("Борис")
    for number in range(210):
        sign_in("Masha", Client(REMOTE_ADDR="127.0.0.1" if number else "192.0.2.1"), "wrong")
    elsewhere, classmate = Client(REMOTE_ADDR="192.0.2.2"), Client()
    # An e-mail's count is its own, so the name must not be reachable in the shape of one.
    for spelling in ("Masha", "m@as.ha", "ma@sha"):
        sign_in(spelling, elsewhere)
    sign_in("Борис", classmate)
    assert (signed_in_as(elsewhere), signed_in_as(classmate).username) == (None, "Борис")


@pytest.mark.django_db
def test_a_reset_lets_the_owner_of_a_guessed_at_account_back_in():
    sign_up("Маша", email="masha@example.org")
    confirm("masha@example.org")
    for _ in range(5):
        sign_in("Маша", password="wrong")
    client = Client()
    client.post("/accounts/password/reset/", {"email": "masha@example.org"})
    link = next(word for word in mail.outbox[-1].body.split() if "/key/" in word)
    client.post(client.get(link).url, {"password1": PASSWORD, "password2": PASSWORD})
    assert sign_in("Маша").status_code == 302


@pytest.mark.django_db(transaction=True)
def test_hashes_are_made_one_at_a_time_and_keep_no_scarce_connection(settings, monkeypatch):
    settings.PASSWORD_HASHERS = real_settings.PASSWORD_HASHERS
    stored, threads = hashers.make_password(PASSWORD), set()

    def spy(real):
        return lambda *args, **more: threads.add(threading.get_ident()) or real(*args, **more)

    monkeypatch.setattr(low_level, "hash_secret", spy(low_level.hash_secret))
    monkeypatch.setattr("argon2.PasswordHasher.verify", spy(lambda *args: True))
    held = []

    def use(work):
        User.objects.count()
        work()
        held.append(connection.connection is not None)

    works = [lambda: hashers.make_password(PASSWORD), lambda: hashers.check_password("x", stored)]
    at_once(*(lambda work=work: use(work) for work in works * 2))
    assert (len(threads), held) == (1, [connection.vendor == "sqlite"] * 4)


@pytest.mark.django_db
def test_a_password_hashed_by_an_earlier_release_signs_in_and_signs_nobody_out(settings):
    settings.PASSWORD_HASHERS = real_settings.PASSWORD_HASHERS
    old = hashers.make_password(PASSWORD, hasher=hashers.Argon2PasswordHasher())
    User.objects.create(username="Маша", password=old)
    assert sign_in("Маша").status_code == 302
    assert User.objects.get().password == old


async def test_password_forms_take_turns_by_address_and_other_requests_do_not_wait():
    started, let_go = [], asyncio.Event()

    async def pages(scope, receive, send):
        started.append((scope["client"][0], scope["path"]))
        await let_go.wait()

    door = admission.Admission(pages, lambda scope: 0)
    asked = [
        *[("192.0.2.1", "/accounts/signup/")] * 3,
        ("192.0.2.2", "/settings/delete/"),
        ("192.0.2.3", "/admin/login/"),
        ("192.0.2.1", "/api/v1/tables"),
    ]
    requests = [
        asyncio.create_task(door({"method": "POST", "path": path, "client": [who, 1]}, None, None))
        for who, path in asked
    ]
    while asked[-1] not in started:  # noqa: ASYNC110 - it lets the requests take their places
        await asyncio.sleep(0)
    assert started == [asked[0], asked[3], asked[5]]
    let_go.set()
    await asyncio.gather(*requests)
    assert started[3:] == [asked[4], asked[1], asked[2]]
    assert not door.lines


async def test_clients_past_their_allowance_keep_nobody_else_from_signing_in():
    started = []

    async def pages(scope, receive, send):
        started.append(scope["client"][0])

    def sign_in_from(who):
        return door({"method": "POST", "path": "/accounts/login/", "client": [who, 1]}, None, None)

    greedy = ["192.0.2.1", "192.0.2.2"]
    door = admission.Admission(pages, lambda scope: 10 * (scope["client"][0] in greedy))
    waiting = [asyncio.create_task(sign_in_from(who)) for who in greedy]
    await asyncio.create_task(sign_in_from("192.0.2.3"))
    assert started == ["192.0.2.3"]
    for request in waiting:
        request.cancel()
