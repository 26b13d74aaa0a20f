"""The search, from the first tap to the table."""

import pytest
from django.core.cache.backends.locmem import LocMemCache
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts import blocks
from accounts.callers import Caller
from core.problems import Problem
from games.models import Table
from lobby.models import Search
from lobby.search import matcher, questions, searches
from notifications import inbox
from tests.lobby.searching import join_path, names_at, say_yes, search, seat, send, state, status
from tests.tables import at_once, browser_of, open_table, people, person, sitting, tick

pytestmark = pytest.mark.django_db
TOO_LATE = questions.ANSWER_WITHIN.total_seconds() + 1


def writes(queries):
    return [query["sql"] for query in queries if not query["sql"].startswith("SELECT")]


def test_the_front_page_shows_who_waits_and_one_tap_seats_both_whatever_their_ratings(on_site):
    anna, boris = people(2)
    search(on_site, anna, game="chess", clock="3+2")
    Search.objects.update(ratings={"chess": 2400})
    browser = browser_of(boris)
    page = browser.get("/").text
    assert all(part in page for part in ("Анна", "3+2", join_path(anna)))
    assert browser.post(join_path(anna)).url == "/search/"
    matcher.run()
    say_yes(anna, boris)
    table = Table.objects.get()
    assert (table.kind, table.bank_seconds, names_at(table)) == ("ranked", 180, {"Анна", "Борис"})
    assert state(anna)["table"] == table.get_absolute_url()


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
    assert not Table.objects.exists(), "a yes to one group is none to the next"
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
    assert [each.user for each in searches.waiting()] == [boris.user]
    for _minute in range(3):
        clock.wait(60)
        matcher.run()
    assert [each.user for each in Search.objects.all()] == [boris.user]


def test_a_player_who_is_slow_to_answer_is_notified_once_until_the_question_ends(clock, on_site):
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
    for path in (join_path(anna), "/search/999999/join/"):
        assert "no longer looking" in browser.post(path, follow=True).text
    search(on_site, boris)
    matcher.run()
    assert status(anna) == status(boris) == "searching"


def test_a_block_made_while_the_group_is_asked_still_counts(on_site):
    anna, boris = people(2)
    search(on_site, anna, boris)
    matcher.run()
    blocks.set_block(anna.user, boris.user, True)
    say_yes(anna, boris)
    assert (Table.objects.count(), status(boris)) == (0, "searching")


def test_only_those_who_ask_for_days_a_move_get_a_slow_game(on_site):
    anna, boris, vera = people(3)
    for player, clock in ((anna, "3d"), (boris, ""), (vera, "3d")):
        on_site.add(player.user.pk)
        browser_of(player).post("/ranked/nardy/", {"clock": clock})
    matcher.run()
    say_yes(anna, vera)
    assert (Table.objects.get().turn_days, status(boris)) == (3, "searching")
    refused = browser_of(boris).post("/ranked/nardy/", {"clock": "1+0"})
    assert (refused.status_code, "no such clock" in refused.text) == (400, True)
    assert state(boris)["terms"].endswith("any clock")


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"game": "sudoku"}, "no such game"),
        ({"games": ["kon", 5]}, "no such game"),
        ({"game": ""}, "at least one game"),
        ({"games": "kon"}, "“games”"),
        ({"seats": "2"}, "“seats”"),
        ({"ranked_only": 1}, "“ranked_only”"),
        ({"preset": "x"}, "quick, standard"),
        ({"games": ["chess", "nardy"], "preset": "short"}, "share no preset"),
        ({"games": ["kon", "chess"], "seats": 3}, "size"),
        ({"games": ["chess", "kon"], "clock": "3+2"}, "clock"),
    ],
)
def test_a_wrong_request_names_its_fault_and_leaves_the_search_as_it_was(on_site, wrong, cause):
    (anna,) = people(1)
    search(on_site, anna, game="durak")
    with pytest.raises(Problem, match=cause):
        send(anna, "search-start", **{"game": "kon"} | wrong)
    assert state(anna)["request"]["games"] == ["durak"]


@pytest.mark.parametrize("kind", ["search-start", "search-accept", "search-bots"])
def test_a_program_may_neither_search_nor_answer(kind):
    with pytest.raises(Problem) as refused:
        send(Caller(person("Анна").user, by_token=True), kind, game="kon", call="a")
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


def test_a_crowd_is_asked_by_one_write_and_answers_with_none(on_site, django_assert_num_queries):
    crowd = [person(f"player{number}") for number in range(60)]
    search(on_site, *crowd, game="chess")
    with django_assert_num_queries(4):
        matcher.run()
    asked = list(Search.objects.select_related("user"))
    with django_assert_num_queries(0):
        for each in asked:
            questions.answer(each.user_id, each.question)
    matcher.run()
    assert Table.objects.count() == 30


@pytest.mark.django_db(transaction=True)
def test_matchers_that_overlap_seat_each_player_once(on_site, monkeypatch):
    players = people(6)
    search(on_site, *players, seats=2)
    monkeypatch.setattr(LocMemCache, "add", lambda *lease: True)
    for _round in range(4):
        at_once(matcher.run, matcher.run, matcher.run)
        for each in Search.objects.all():
            questions.answer(each.user_id, each.question)
    assert [player.user.seats.count() for player in players] == [1] * 6


def test_the_nearest_rating_is_preferred_and_the_range_widens_with_waiting(clock, on_site):
    anna, boris, vera, gleb = players = people(4)
    search(on_site, *players, seats=2)
    for player, rating in zip(players, (1500, 2400, 1550, 1900), strict=True):
        Search.objects.filter(user=player.user).update(ratings={"kon": rating})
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


@pytest.mark.parametrize("path", ["/search/stop/", "/queue/leave/"])
def test_stopping_too_late_leads_to_the_table(on_site, path):
    anna, boris = people(2)
    table = seat(on_site, anna, boris)
    assert browser_of(anna).post(path).url == table.get_absolute_url()
    send(boris, "search-arrive", call=state(boris)["call"])
    assert (browser_of(boris).post(path).url, inbox.page(boris.user)[0]) == ("/", [])


@pytest.mark.parametrize("frame", ["search-stop", "search-start"])
def test_a_search_that_is_seated_while_it_is_ended_tells_of_its_game(on_site, monkeypatch, frame):
    anna, boris = people(2)
    search(on_site, anna, boris)
    matcher.run()
    drop = questions.drop

    def seated_first(*read):
        monkeypatch.setattr(questions, "drop", drop)
        say_yes(anna, boris)
        drop(*read)

    monkeypatch.setattr(questions, "drop", seated_first)
    send(anna, frame, game="chess")
    (told,) = inbox.page(anna.user)[0]
    assert (told.kind, told.url) == ("game_began", Table.objects.get().get_absolute_url())
    assert status(anna) == ("seated" if frame == "search-stop" else "searching")


def test_a_search_for_three_games_that_is_found_for_two_gets_one_question_and_one_table(on_site):
    anna, boris, vera = people(3)
    search(on_site, boris, game="chess")
    search(on_site, vera, game="nardy")
    search(on_site, anna, games=["kon", "nardy", "chess"])
    listed = Client().get("/api/v1/lobby").json()["seeks"]
    assert [row["game"] for row in listed if row["name"] == "Анна"] == ["kon", "nardy", "chess"]
    matcher.run()
    assert (state(anna)["call"], status(vera)) == (state(boris)["call"], "searching")
    say_yes(anna, boris)
    matcher.run()
    table = Table.objects.get()
    assert (table.game, names_at(table), status(vera)) == ("chess", {"Анна", "Борис"}, "searching")


def test_a_tap_on_a_search_for_several_games_plays_the_tapped_one(on_site):
    anna, boris = people(2)
    search(on_site, anna, games=["kon", "chess"])
    browser = browser_of(boris)
    assert browser.post(join_path(anna), {"game": "durak"}).status_code == 400
    browser.post(join_path(anna), {"game": "chess"})
    matcher.run()
    assert state(anna)["game"] == "chess"


@pytest.mark.parametrize(("clock_key", "bank"), [("", 600), ("3+2", 180), ("15+10", 900)])
def test_the_plain_button_meets_any_live_clock(on_site, clock_key, bank):
    anna, boris = people(2)
    search(on_site, anna, game="chess")
    search(on_site, boris, game="chess", clock=clock_key)
    matcher.run()
    say_yes(anna, boris)
    assert Table.objects.get().bank_seconds == bank


def test_any_two_ratings_meet_before_bots_are_offered(clock, on_site):
    anna, boris = people(2)
    search(on_site, anna, boris)
    Search.objects.filter(user=anna.user).update(ratings={"kon": 3000})
    clock.wait(searches.BOTS_AFTER.total_seconds() - 1)
    matcher.run()
    assert (status(anna), state(anna)["ranked"], state(anna)["needs_tap"]) == ("asked", True, False)


def test_a_narrower_search_is_shown_who_waits_nearby(on_site):
    anna, boris = people(2)
    search(on_site, anna, game="chess", clock="3+2")
    search(on_site, boris, game="chess", clock="15+10")
    matcher.run()
    page = browser_of(boris).get("/search/").text
    assert (status(boris), join_path(anna) in page) == ("searching", True)


def test_the_waiting_page_leads_to_a_form_with_the_searchs_own_terms(on_site):
    (anna,) = people(1)
    browser, asked = browser_of(anna), {"games": ["nardy", "chess"], "ranked_only": "on"}
    assert "/search/?change" in browser.post("/search/", asked | {"clock": "3+2"}, follow=True).text
    form = browser.get("/search/?change").text
    assert all(f'"{value}" checked' in form for value in ("nardy", "chess", "3+2", "ranked_only"))


def test_the_form_offers_only_what_all_its_games_have():
    def offered(*games):
        page = Client().get("/search/", {"games": games}).text
        return {name for name in ("preset", "seats", "clock") if f'radio" name="{name}"' in page}

    assert offered("kon") == {"preset", "seats"}
    assert [offered("kon", "durak"), offered("nardy", "chess")] == [{"seats"}, {"clock"}]
    assert offered("kon", "chess") == set()
    assert Client().post("/search/", {"games": "kon", "seats": "два"}).status_code == 400
