"""«Call me when somebody comes», wherever the player waits."""

import pytest

from games.models import Table
from lobby import call_me
from lobby.search import matcher
from notifications import inbox
from notifications.models import Device, Push
from realtime import online
from tests.lobby.searching import names_at, say_yes, search, send, state
from tests.tables import browser_of, guest, open_table, people

pytestmark = pytest.mark.django_db


def call(clock):
    clock.wait(5)
    call_me.announce_arrivals()


@pytest.mark.parametrize("tab", ["in view", "hidden", "closed"])
def test_the_player_learns_who_came_and_one_tap_seats_them(clock, on_site, monkeypatch, tab):
    anna, boris = people(2)
    monkeypatch.setattr(online, "is_looking", lambda user, path=None: tab == "in view")
    Device.objects.create(user=anna.user, endpoint="http://127.0.0.1/push")
    browser = browser_of(anna)
    browser.post("/lobby/call-me/", {"game": "chess"})
    assert call_me.state_of(anna.user) == {"games": ["chess"], "came": None}
    search(on_site, boris, games=["kon", "chess"])
    call(clock)

    (item,), shown = inbox.page(anna.user)[0], call_me.state_of(anna.user)
    assert (item.read, Push.objects.count()) == (False, tab != "in view")
    assert (shown["games"], shown["came"]["name"], shown["came"]["page"]) == ([], "Борис", item.url)
    page = browser.get(item.url).text
    assert "Борис is looking" in page and f'action="{shown["came"]["join"]}"' in page

    browser.post(shown["came"]["join"], {"game": shown["came"]["game"]})
    matcher.run()
    assert (state(anna)["needs_tap"], call_me.state_of(anna.user)["came"]) == (False, None)
    say_yes(anna, boris)
    assert (Table.objects.get().game, names_at(Table.objects.get())) == ("chess", {"Анна", "Борис"})


def test_an_open_table_is_joined_from_the_call(clock):
    anna, boris = people(2)
    browser = browser_of(anna)
    browser.post("/lobby/call-me/")
    open_table([boris], "durak", seats=2, listed=True)
    call(clock)
    browser.post(call_me.state_of(anna.user)["came"]["join"])
    assert (Table.objects.get().status, call_me.state_of(anna.user)["came"]) == ("playing", None)


def test_when_the_rival_has_gone_the_link_says_so_and_nothing_is_promised(clock, on_site):
    anna, boris = people(2)
    browser = browser_of(anna)
    browser.post("/lobby/call-me/")
    search(on_site, boris)
    call(clock)
    send(boris, "search-stop")
    call(clock)
    assert not anna.user.call_requests.exists()
    page = browser.get(inbox.page(anna.user)[0][0].url)
    assert "no longer looking" in page.text and "Play with people" in page.text
    assert not page.context["asked_for_call"]


def test_a_guest_is_not_called_to_a_game_that_they_cannot_join(clock, on_site):
    (anna,), visitor = people(1), guest()
    browser_of(visitor).post("/lobby/call-me/")
    search(on_site, anna, ranked_only=True)
    open_table([anna], seats=2, listed=True, ranked=True)
    call(clock)
    assert call_me.state_of(visitor.user) == {"games": [""], "came": None}
