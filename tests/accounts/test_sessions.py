"""Staying signed in: late answers, renewal, the home screen, and strangers who guess."""

import pytest
from django.conf import settings
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.backends.db import SessionStore
from django.test import Client

from accounts import personal_data
from accounts.models import Token, User
from games.jobs.cleanup import clean_up
from tests.accounts.test_accounts import sign_in, sign_up, signed_in_as
from tests.tables import PASSWORD, browser_of, guest, person

pytestmark = pytest.mark.django_db
DAY = 24 * 3600
IPHONE = {"User-Agent": "Mozilla/5.0 (iPhone; CPU iPhone OS 16_6 like Mac OS X) Version/16.6"}
IN_BACKGROUND = ["/service-worker.js", "/manifest.webmanifest", "/solo/", "/offline/"]
IN_BACKGROUND += ["/favicon.ico", "/api/v1/me/notifications"]


def guests_browser(**how):
    client = Client(**how)
    client.get("/solo/player/")
    client.post("/solo/player/")
    return client


def copy_of(client):
    copy = Client()
    copy.cookies.load({name: cookie.value for name, cookie in client.cookies.items()})
    return copy


def test_a_late_answer_to_a_stale_cookie_undoes_nothing_of_a_fresh_sign_in():
    client = guests_browser()
    stale = copy_of(client)
    sign_up("Маша", client)
    for address in IN_BACKGROUND:
        assert list(copy_of(stale).get(address).cookies) == [], address
    assert list(copy_of(stale).post("/preferences/", {"theme": "dark"}).cookies) == ["theme"]
    for address in ("/", "/solo/player/"):
        assert list(copy_of(stale).get(address).cookies) == ["player"]


def test_nothing_in_the_background_renews_a_session_that_may_be_replaced_meanwhile(clock):
    client = guests_browser()
    clock.wait(2 * DAY)
    del client.cookies["player"]
    assert [name for address in IN_BACKGROUND for name in client.get(address).cookies] == []


def test_signing_out_clears_the_cookies():
    client = Client()
    sign_up("Маша", client)
    cookies = client.post("/accounts/logout/").cookies
    assert (cookies["sessionid"].value, cookies["player"].value) == ("", "")


def test_a_sign_in_is_renewed_once_a_day_and_lasts_a_year_from_its_last_use(clock):
    client = guests_browser()
    for _visit in range(2):
        clock.wait(300 * DAY)
        cookies = client.get("/fair-play/").cookies
        ages = {cookies[name]["max-age"] for name in ("sessionid", "player")}
        assert ages == {settings.SESSION_COOKIE_AGE} and "csrftoken" in cookies
        assert not client.get("/settings/").cookies
    clock.wait(366 * DAY)
    assert client.get("/settings/").status_code == 302


def test_a_page_opens_although_its_renewal_cannot_be_saved(clock, monkeypatch):
    def fail(*_arguments):
        raise UpdateError

    client = guests_browser()
    clock.wait(2 * DAY)
    monkeypatch.setattr(SessionStore, "save", fail)
    page = client.get("/settings/")
    assert (page.status_code, list(page.cookies)) == (200, [])


def test_a_guest_with_no_game_is_kept_while_they_come_back_by_page_or_by_token(clock):
    solver, program, gone = guest(), guest(), guest()
    client, token = browser_of(solver), Token.issue(program.user)
    for _visit in range(2):
        clock.wait(20 * DAY)
        client.get("/fair-play/")
        Client().get("/api/v1/me/notifications", headers={"Authorization": f"Bearer {token}"})
        clean_up()
    assert {solver.user, program.user, gone.user} - set(User.objects.all()) == {gone.user}


def test_a_guest_keeps_their_time_zone_on_registering():
    client = guests_browser()
    User.objects.update(time_zone="Asia/Omsk")
    sign_up("Маша", client)
    assert signed_in_as(client).time_zone == "Asia/Omsk"


@pytest.mark.parametrize("here", [True, False])
def test_the_device_is_told_whose_games_to_drop_wherever_the_guest_was_deleted(here):
    client = guests_browser()
    mark = client.cookies["player"].value
    if here:
        client.post("/settings/delete/", {"sure": "on"})
    else:
        personal_data.erase(signed_in_as(client))
        client.get("/")
    assert (client.cookies["erased"].value, client.cookies["player"].value) == (mark, "")


def ticket_of(client):
    start = client.get("/manifest.webmanifest").json()["start_url"]
    return start.partition("?guest=")[2]


def carried(ticket, client=None):
    client = client or Client()
    client.post("/home-screen/", {"ticket": ticket})
    return signed_in_as(client)


def test_a_ticket_carries_a_guest_to_the_home_screen_once_and_over_nobody():
    safari, masha = guests_browser(headers=IPHONE), person("Маша")
    ticket = ticket_of(safari)
    assert safari.get("/manifest.webmanifest")["Cache-Control"] == "no-store"
    assert carried(ticket, browser_of(masha)) == masha.user
    assert [carried(bad) for bad in ("", "я:я", ticket[:-1], "9" * 30 + ":")] == [None] * 4
    assert (carried(ticket), carried(ticket)) == (signed_in_as(safari), None)
    assert safari.get("/settings/").status_code == 200


def test_a_ticket_dies_of_age_and_of_registering_which_also_ends_the_guests_other_session(
    monkeypatch,
):
    safari, home_screen = guests_browser(headers=IPHONE), Client()
    with monkeypatch.context() as long_ago:
        long_ago.setattr("django.core.signing.TimestampSigner.timestamp", lambda signer: "1")
        old = ticket_of(safari)
    assert carried(old) is None
    assert carried(ticket_of(safari), home_screen)
    ticket = ticket_of(safari)
    sign_up("Маша", safari)
    assert (carried(ticket), home_screen.get("/settings/").status_code) == (None, 302)
    assert (ticket_of(safari), ticket_of(guests_browser())) == ("", "")


def lock(login):
    for _guess in range(5):
        sign_in(login, password="wrong")


def browser_known_to(name, email=""):
    client = Client()
    sign_up(name, client, email)
    client.post("/accounts/logout/")
    return client


@pytest.mark.parametrize("login", ["МАША", "masha@example.org"])
def test_strangers_do_not_lock_out_a_browser_that_has_signed_in_before(login):
    own, others = browser_known_to("Маша", "masha@example.org"), browser_known_to("Борис")
    lock(login)
    assert [sign_in(login, client).status_code for client in (Client(), others)] == [200, 200]
    assert sign_in(login, own, "wrong").status_code == 200
    sign_in(login, own)
    assert signed_in_as(own).username == "Маша"


def test_a_known_browser_has_few_guesses_of_its_own_and_none_after_a_new_password(settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"known_browser": (2, 10**10)}
    first, second = browser_known_to("Маша"), Client()
    sign_in("Маша", second)
    second.post("/accounts/logout/")
    lock("Маша")
    tries = [sign_in("Маша", first, password) for password in ("wrong", "wrong", PASSWORD)]
    assert [answer.status_code for answer in tries] == [200] * 3
    user = User.objects.get()
    user.set_password("другой-пароль")
    user.save()
    assert sign_in("Маша", second, "другой-пароль").status_code == 200


def test_giving_anothers_address_buys_no_guesses_at_their_password():
    sign_up("Маша", email="masha@example.org")
    borrower = browser_known_to("Борис", "masha@example.org")
    masha = User.objects.get(username="Маша")
    masha.set_password("другой-пароль")
    masha.save()
    lock("masha@example.org")
    assert sign_in("masha@example.org", borrower, "другой-пароль").status_code == 200


def test_a_new_password_has_a_longest_length_and_an_old_longer_one_still_signs_in():
    long = "я" * 257
    refused = Client().post("/accounts/signup/", {"username": "Маша", "password1": long})
    assert "не длиннее 256" in refused.context["form"].errors["password1"][0]
    User.objects.create_user("Маша", password=long)
    assert sign_in("Маша", password=long).status_code == 302
