"""The search, from the first tap to the table."""

import pytest
from django.core.cache.backends.locmem import LocMemCache
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import translation

from accounts import blocks
from accounts.callers import Caller
from core.problems import Problem
from games.models import Table
from lobby.models import Search
from lobby.search import matcher, questions, searches
from notifications import inbox
from realtime import pages
from tests.lobby.searching import join_path, say_yes, search, status
from tests.tables import at_once, browser_of, guest, open_table, people, person, sitting, tick

pytestmark = pytest.mark.django_db
TOO_LATE = questions.ANSWER_WITHIN.total_seconds() + 1


def writes(queries):
    return [query["sql"] for query in queries if not query["sql"].startswith("SELECT")]


def names_at(table):
    return {seat.name for seat in table.seats.all()}


def test_the_front_page_shows_who_waits_and_one_tap_seats_both_whatever_their_ratings(on_site):
    anna, boris = people(2)
    search(on_site, anna, game="chess", clock="3+2")
    Search.objects.update(rating=2400)
    browser = browser_of(boris)
    page = browser.get("/").text
    assert all(part in page for part in ("Анна", "3+2", join_path(anna)))
    assert browser.post(join_path(anna)).url == "/ranked/chess/"
    matcher.run()
    say_yes(anna, boris)
    table = Table.objects.get()
    assert (table.kind, table.bank_seconds, names_at(table)) == ("ranked", 180, {"Анна", "Борис"})
    assert searches.state_of(anna.user)["table"] == table.get_absolute_url()


def test_one_who_does_not_answer_is_not_seated_and_the_others_go_on_searching(clock, on_site):
    anna, boris, vera = people(3)
    search(on_site, anna, boris, vera)
    matcher.run()
    say_yes(anna, boris)
    assert [status(player) for player in (anna, vera)] == ["accepted", "asked"]
    clock.wait(TOO_LATE)
    matcher.run()
    assert [status(player) for player in (anna, boris, vera)] == ["searching", "searching", None]
    matcher.run()
    matcher.run()
    assert not Table.objects.exists(), "a yes to one company is none to the next"
    say_yes(anna, boris)
    assert names_at(Table.objects.get()) == {"Анна", "Борис"}


@pytest.mark.parametrize("route", ["/play/chess/", "/rated/chess/"])
def test_the_game_against_the_computer_waits_without_penalty(clock, on_site, route):
    anna, boris = people(2)
    search(on_site, anna)
    code = browser_of(anna).post(route).url.split("/")[2]
    search(on_site, boris)
    matcher.run()
    say_yes(anna, boris)
    assert status(anna) == "seated"
    for _hour in range(3):
        clock.wait(3600)
        tick(code)
    waiting = sitting(code)
    assert (waiting.playing, waiting.match.position["leavers"]) == (True, [])


def test_a_yes_from_a_tab_that_then_closes_seats_nobody(clock, on_site):
    anna, boris = people(2)
    search(on_site, anna, boris)
    matcher.run()
    say_yes(anna)
    on_site.remove(anna.user.pk)
    clock.wait(10)
    say_yes(boris)
    assert (Table.objects.count(), status(boris)) == (0, "searching")
    assert [ticket.user for ticket in searches.waiting()] == [boris.user]
    for _minute in range(3):
        clock.wait(60)
        matcher.run()
    assert [ticket.user for ticket in Search.objects.all()] == [boris.user]


def test_a_player_who_is_slow_to_answer_is_notified_once_until_the_call_ends(clock, on_site):
    anna, boris = people(2)
    search(on_site, anna, boris)
    matcher.run()
    clock.wait(3)
    say_yes(anna)
    matcher.run()
    assert [item.kind for item in inbox.page(boris.user)[0]] == ["rival_found"]
    assert "a rival is found" in browser_of(boris).get("/notifications/").text
    say_yes(boris)
    assert inbox.page(boris.user)[0] == inbox.page(anna.user)[0] == []


@pytest.mark.parametrize("blocker", [0, 1])
def test_a_block_hides_the_search_and_a_tap_on_it_looks_like_one_that_ended(on_site, blocker):
    anna, boris = pair = people(2)
    blocks.set_block(pair[blocker].user, pair[1 - blocker].user, True)
    search(on_site, anna)
    browser = browser_of(boris)
    for path in ("/", "/ranked/kon/", "/api/v1/lobby"):
        assert join_path(anna) not in browser.get(path).text
    assert browser.get("/api/v1/lobby").json()["seeks"] == []
    for path in (join_path(anna), "/lobby/seeks/999999/join/"):
        assert "no longer looking" in browser.post(path, follow=True).text
    search(on_site, boris)
    matcher.run()
    assert status(anna) == status(boris) == "searching"


def test_a_block_made_while_the_company_is_asked_still_counts(on_site):
    anna, boris = people(2)
    search(on_site, anna, boris)
    matcher.run()
    blocks.set_block(anna.user, boris.user, True)
    say_yes(anna, boris)
    assert (Table.objects.count(), status(boris)) == (0, "searching")


def test_a_visitors_tap_offers_an_unranked_game_which_the_player_may_take(on_site):
    (anna,) = people(1)
    search(on_site, anna)
    visitor = Client()
    assert visitor.post(join_path(anna), follow=True).redirect_chain == [("/ranked/kon/", 302)]
    matcher.run()
    assert searches.state_of(anna.user)["from_guest"]
    say_yes(anna, Caller(Search.objects.get(user__is_guest=True).user))
    table = Table.objects.get()
    assert (table.kind, table.status, table.turn_seconds) == ("casual", "playing", 30)


def test_a_player_who_declines_a_guest_goes_on_searching_and_is_asked_by_no_more(on_site):
    (anna,), visitor = people(1), guest()
    search(on_site, anna)
    browser_of(visitor).post(join_path(anna))
    matcher.run()
    say_yes(visitor)
    searches.decline_guests(anna.user)
    matcher.run()
    assert (status(anna), status(visitor), Table.objects.count()) == ("searching", None, 0)
    assert Client().post(join_path(anna)).url == "/accounts/signup/?next=/ranked/kon/"


def test_searches_meet_only_on_the_same_clock_and_a_slow_one_makes_a_slow_game(on_site):
    anna, boris, vera = people(3)
    for player, clock in ((anna, "3d"), (boris, ""), (vera, "3d")):
        on_site.add(player.user.pk)
        browser_of(player).post("/ranked/nardy/", {"clock": clock})
    matcher.run()
    say_yes(anna, vera)
    assert (Table.objects.get().turn_days, status(boris)) == (3, "searching")
    refused = browser_of(boris).post("/ranked/nardy/", {"clock": "1+0"})
    assert (refused.status_code, "no such clock" in refused.text) == (400, True)
    assert searches.state_of(boris.user)["terms"].endswith("10+5")


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [({"game": "sudoku"}, "no ranked play"), ({"preset": "x"}, "preset"), ({"seats": 7}, "size")],
)
def test_a_pages_request_for_a_search_is_checked(wrong, cause):
    wish = {"game": "kon", "preset": "", "seats": 0, "clock": ""}
    with translation.override("en"), pytest.raises(Problem, match=cause):
        pages.HANDLERS["search-start"].handle(person("Анна"), wish | wrong)


@pytest.mark.parametrize("kind", ["search-start", "search-accept"])
def test_a_program_may_neither_search_nor_answer(kind):
    frame = {"game": "kon", "preset": "", "seats": 0, "clock": "", "call": "a"}
    with pytest.raises(Problem) as refused:
        pages.HANDLERS[kind].handle(Caller(person("Анна").user, by_token=True), frame)
    assert refused.value.status == 403


def test_the_last_of_a_crowd_is_not_left_alone(clock, on_site):
    *crowd, last = players = [person(f"player{number}") for number in range(13)]
    for arrivals in (crowd, [last]):
        search(on_site, *arrivals)
        matcher.run()
        clock.wait(0.5)
    clock.wait(1)
    matcher.run()
    say_yes(*players)
    assert sorted(Table.objects.values_list("seat_count", flat=True)) == [3, 4, 6]


def test_a_live_game_with_people_ends_the_search(on_site):
    anna, boris = people(2)
    search(on_site, anna)
    open_table([anna, boris])
    assert status(anna) is None


def test_waiting_writes_nothing(on_site):
    anna, boris = people(2)
    search(on_site, anna)
    search(on_site, boris, game="chess")
    browser = browser_of(anna)
    with CaptureQueriesContext(connection) as queries:
        matcher.run()
        assert "Борис" in browser.get("/ranked/kon/").text
        assert browser.get("/").status_code == browser.get("/ranked/kon/").status_code == 200
    assert writes(queries) == []


def test_a_crowd_is_called_by_one_write_and_answers_with_none(on_site, django_assert_num_queries):
    crowd = [person(f"player{number}") for number in range(60)]
    search(on_site, *crowd, game="chess")
    with django_assert_num_queries(3):
        matcher.run()
    tickets = list(Search.objects.select_related("user"))
    with django_assert_num_queries(0):
        for ticket in tickets:
            searches.accept(ticket.user, ticket.call)
    matcher.run()
    assert Table.objects.count() == 30


@pytest.mark.django_db(transaction=True)
def test_matchers_that_overlap_seat_each_player_once(on_site, monkeypatch):
    players = people(6)
    search(on_site, *players, seats=2)
    monkeypatch.setattr(LocMemCache, "add", lambda *lease: True)
    for _round in range(4):
        at_once(matcher.run, matcher.run, matcher.run)
        for ticket in Search.objects.all():
            searches.accept(ticket.user, ticket.call)
    assert [player.user.seats.count() for player in players] == [1] * 6


def test_a_visitor_sent_to_register_for_a_search_is_offered_the_computer_in_that_game():
    assert 'action="/rated/chess/"' in Client().get("/ranked/chess/", follow=True).text
    for path in ("/accounts/signup/", "/accounts/signup/?next=/ranked/sudoku/"):
        assert "/rated/" not in Client().get(path).text


def test_the_nearest_rating_is_preferred_and_the_range_widens_with_waiting(clock, on_site):
    anna, boris, vera, gleb = players = people(4)
    search(on_site, *players, seats=2)
    for player, rating in zip(players, (1500, 2400, 1550, 1900), strict=True):
        Search.objects.filter(user=player.user).update(rating=rating)
    matcher.run()
    say_yes(anna, vera)
    assert (names_at(Table.objects.get()), status(boris)) == ({"Анна", "Вера"}, "searching")
    clock.wait(30)
    matcher.run()
    assert status(boris) == status(gleb) == "asked"


def test_two_tabs_are_one_search_and_a_closed_tab_is_never_asked(clock, on_site):
    anna, boris = people(2)
    search(on_site, anna, anna)
    on_site.clear()
    clock.wait(10)
    search(on_site, boris)
    matcher.run()
    assert (Search.objects.count(), status(boris)) == (2, "searching")
