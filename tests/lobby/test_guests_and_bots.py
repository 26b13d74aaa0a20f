"""Unranked tables from the search: those with a guest, and those with bots."""

import pytest
from django.test import Client

from accounts import blocks
from accounts.callers import Caller
from accounts.models import User
from core.problems import Problem
from games.actions import acts
from games.jobs import ended_games
from games.models import Table
from ladder.models import Rating
from lobby.models import Search
from lobby.search import matcher
from tests.lobby.searching import join_path, names_at, say_yes, search, seat, send, state, status
from tests.tables import PASSWORD, browser_of, frame, guest, people, play

pytestmark = pytest.mark.django_db


def register(visitor, on_site):
    browser_of(visitor).post("/accounts/signup/", {"username": "Маша", "password1": PASSWORD})
    user = User.objects.get(username="Маша")
    on_site.add(user.pk)
    return Caller(user)


def test_a_newcomers_one_tap_makes_a_guest_who_plays_an_unranked_game(on_site):
    (anna,) = people(1)
    search(on_site, anna)
    assert Client().post("/search/", {"games": "kon"}).url == "/search/"
    visitor = Caller(User.objects.get(is_guest=True))
    matcher.run()
    asked = [(state(each)["ranked"], state(each)["needs_tap"]) for each in (anna, visitor)]
    assert (asked, "with a guest" in state(anna)["terms"]) == (
        [(False, True), (False, False)],
        True,
    )
    say_yes(anna, visitor)
    table = Table.objects.get()
    assert (table.kind, table.status, table.turn_seconds) == ("casual", "playing", 30)
    assert state(visitor)["table"] == table.get_absolute_url()


def test_a_tap_on_a_guests_search_is_the_yes_to_an_unranked_game(on_site):
    (anna,), visitor = people(1), guest()
    search(on_site, visitor)
    browser_of(anna).post(join_path(visitor))
    matcher.run()
    assert (status(anna), state(anna)["needs_tap"]) == ("asked", False)


def test_registered_players_are_paired_with_each_other_before_guests(on_site):
    (anna, boris), visitors = people(2), [guest(), guest()]
    search(on_site, anna, visitors[0], boris, visitors[1], game="chess")
    matcher.run()
    say_yes(anna, boris, *visitors)
    assert names_at(Table.objects.get(kind="ranked")) == {"Анна", "Борис"}
    assert Table.objects.filter(kind="casual").count() == 1


@pytest.mark.parametrize("from_the_start", [True, False])
def test_a_player_who_wants_ranked_only_is_asked_by_no_guest(on_site, from_the_start):
    (anna, boris), visitor = people(2), guest()
    search(on_site, anna, ranked_only=from_the_start)
    search(on_site, visitor)
    matcher.run()
    if not from_the_start:
        send(anna, "search-decline")
        say_yes(visitor)
    matcher.run()
    assert (status(anna), status(visitor), Table.objects.count()) == ("searching", "searching", 0)
    assert Client().post(join_path(anna)).url.startswith("/accounts/signup/?next=/search/")
    search(on_site, boris)
    matcher.run()
    assert (state(anna)["ranked"], status(visitor)) == (True, "searching")


def test_a_guest_cannot_ask_for_ranked_only(on_site):
    with pytest.raises(Problem, match="registered players"):
        search(on_site, guest(), ranked_only=True)


@pytest.mark.parametrize("mid_question", [False, True])
def test_a_guest_who_registers_goes_on_searching_and_now_plays_ranked(clock, on_site, mid_question):
    (anna,), visitor = people(1), guest()
    search(on_site, visitor, games=["kon", "chess"])
    clock.wait(8)
    search(on_site, anna)
    if mid_question:
        matcher.run()
        say_yes(anna)
    masha = register(visitor, on_site)
    assert (status(masha), state(masha)["waited"], status(visitor)) == ("searching", 8, None)
    for _round in range(2):
        matcher.run()
    say_yes(anna, masha)
    assert (Table.objects.get().kind, names_at(Table.objects.get())) == ("ranked", {"Анна", "Маша"})


def test_a_guests_search_moves_before_their_seats_so_that_none_is_left_behind(on_site, monkeypatch):
    visitor, still_searching = guest(), []
    search(on_site, visitor)

    def after_the_seats(former, user, is_new):
        still_searching.append(Search.objects.filter(user=former).exists())

    monkeypatch.setattr("games.actions.daily.hand_over", after_the_seats)
    register(visitor, on_site)
    assert still_searching == [False]


def test_a_question_that_ends_as_its_guest_registers_leaves_the_bell(clock, on_site):
    visitor = guest()
    for player in (visitor, guest()):
        search(on_site, player, game="chess")
    for _round in range(3):
        matcher.run()
        clock.wait(2)
    assert visitor.user.notifications.filter(withdrawn=False).count() == 1
    masha = register(visitor, on_site)
    assert not masha.user.notifications.filter(withdrawn=False)


def test_a_game_that_began_unranked_stays_so_when_its_guest_registers(on_site):
    (anna,), visitor = people(1), guest()
    table = seat(on_site, anna, visitor, game="chess")
    masha = register(visitor, on_site)
    assert state(masha)["table"] == table.get_absolute_url()
    play(table.code, "f2f3", "e7e5", "g2g4", "d8h4")
    ended_games.count_ended_games()
    ended = Table.objects.get()
    assert (ended.kind, masha.user.results.count(), Rating.objects.count()) == ("casual", 1, 0)


def test_a_guest_who_keeps_leaving_waits_longer_each_time_even_after_registering(clock, on_site):
    (anna,), leaver, minutes = people(1), guest(), []
    for game in range(3):
        table = seat(on_site, leaver, anna, game="chess")
        leaver = register(leaver, on_site) if game == 2 else leaver
        acts.act(table.code, leaver, "resign")
        ended_games.count_ended_games()
        with pytest.raises(Problem) as refused:
            search(on_site, leaver)
        page = browser_of(leaver).post("/search/", {"games": "kon"}, follow=True).text
        assert (refused.value.status, "Leaving a game with people" in page) == (403, True)
        minutes.append((leaver.user.barred_until - clock.now).total_seconds() / 60)
        clock.wait(60 * minutes[-1] + 1)
    assert minutes == [2, 10, 30]


def test_a_blocked_guest_is_not_paired_with_the_blocker_nor_asked_to_their_bots(clock, on_site):
    (anna,), visitor = people(1), guest()
    blocks.set_block(anna.user, visitor.user, True)
    search(on_site, anna, visitor)
    clock.wait(20)
    matcher.run()
    assert status(anna) == status(visitor) == "searching"
    send(visitor, "search-bots")
    matcher.run()
    assert (status(anna), status(visitor)) == ("searching", "accepted")


@pytest.mark.parametrize("others_terms", [{"seats": 4}, {"seats": 3}, {"preset": "standard"}])
def test_one_takes_the_offer_of_bots_and_the_other_who_waits_is_asked_too(
    clock, on_site, others_terms
):
    anna, boris = people(2)
    search(on_site, anna, seats=4)
    search(on_site, boris, **others_terms)
    with pytest.raises(Problem, match="after 20 seconds"):
        send(anna, "search-bots")
    clock.wait(20)
    send(anna, "search-bots")
    matcher.run()
    asked = state(boris)
    assert (asked["status"], asked["ranked"], asked["needs_tap"]) == ("asked", False, True)
    assert asked["terms"] == "with 2 bots · Quick · 30 s a turn · 4 seats"
    say_yes(boris)
    table = frame(Table.objects.get().code, anna)
    assert (table["kind"], table["status"], table["hints"]) == ("casual", "playing", False)
    assert sorted(player["bot"] or player["name"] for player in table["players"]) == [
        "medium", "medium", "Анна", "Борис"
    ]  # fmt: skip


@pytest.mark.parametrize("ranked_only", [False, True])
def test_one_who_wants_no_bots_goes_on_searching_and_the_other_plays_them(
    clock, on_site, ranked_only
):
    anna, boris = people(2)
    search(on_site, anna, seats=4)
    search(on_site, boris, seats=4, ranked_only=ranked_only)
    clock.wait(20)
    send(anna, "search-bots")
    matcher.run()
    if not ranked_only:
        send(boris, "search-decline")
    for _round in range(3):
        matcher.run()
    table = Search.objects.get(user=anna.user).table
    assert (table.seats.exclude(bot="").count(), table.turn_seconds) == (3, None)
    assert (status(anna), status(boris)) == ("seated", "searching")
