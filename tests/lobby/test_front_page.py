"""What the front page shows to whom, and what a player may ask of the lobby."""

import re

import pytest
from django.test import Client

from accounts import blocks, personal_data
from games.actions import acts, daily
from games.engine import registry
from games.engine.clock import TimeControl
from games.models import site_date
from lobby import call_me
from lobby.models import CallRequest, GatheringReminder, SpectatorConsent
from notifications import inbox
from tests.lobby.searching import search
from tests.tables import browser_of, guest, open_table, people, play, play_to_the_end, program_of

pytestmark = pytest.mark.django_db
BANNER = "No sign-up and no money"


def told(player):
    return [item.kind for item in inbox.page(player.user)[0]]


def test_a_newcomer_gets_the_banner_and_the_computer_and_no_invented_people(on_site):
    visitor = Client(headers={"accept-language": "en"})
    page = visitor.get("/").text
    assert all(part in page for part in (BANNER, "/play/kon/", "Call me when somebody comes"))
    assert visitor.get("/api/v1/lobby").json() == {
        "online": 0, "seeks": [], "tables": [], "watch": []
    }  # fmt: skip
    visitor.post("/play/kon/")
    assert BANNER not in visitor.get("/").text


def test_a_game_against_bots_offers_to_go_on_rather_than_to_wait():
    (anna,) = people(1)
    play(open_table([anna], "chess", ["easy"]), "e2e4")
    assert '<span class="tag">Go on</span>' in browser_of(anna).get("/").text


def test_a_returning_player_first_sees_their_turns_then_the_games_and_their_streak():
    anna, boris = people(2)
    slow = {"game": "chess", "clock": TimeControl(turn_days=3)}
    mine, theirs = open_table([anna, boris], **slow), open_table([boris, anna], **slow)
    play_to_the_end(daily.start(anna, registry.find("kon"), site_date()).code)
    page = browser_of(anna).get("/")
    parts = [mine, "Your turn", theirs, 'class="catalogue"', 'id="lobby"']
    assert sorted(parts, key=page.text.index) == parts
    days = browser_of(anna).get("/today/").context["days"]
    assert [day["played"] for day in days] == [True, False, False]
    assert "1 day in a row" in page.text
    header = page.text.partition("</header>")[0]
    assert all(path in header for path in ("/my-games/", "/settings/", "/players/"))


def test_there_is_one_grid_of_the_games_with_those_last_played_first():
    (anna,), usual = people(1), list(registry.names())

    def grid():
        return re.findall(r'href="/games/(\w+)/"', browser_of(anna).get("/").text)

    assert grid() == usual
    for game in ("chess", "nardy", "chess", "spider"):
        browser_of(anna).post(f"/play/{game}/")
    played = ["spider", "chess", "nardy"]
    assert grid() == played + [name for name in usual if name not in played]
    assert browser_of(anna).get("/").context["sought"].name == "chess"


def test_a_solitaire_is_listed_by_its_terms_and_not_as_a_friendly_game():
    [anna] = people(1)
    open_table([anna], game="klondike", options={"draw": 3})
    listed = browser_of(anna).get("/lobby/own-tables/").text
    assert "Draw three" in listed and "Friendly" not in listed


def test_the_api_lists_searches_and_open_tables_but_not_across_a_block(on_site):
    anna, boris, vera = people(3)
    search(on_site, anna)
    code = open_table([anna], "durak", seats=3, listed=True)
    open_table([vera], seats=2)
    lobby = program_of(boris).get("/api/v1/lobby").json()
    (found,), (table,) = lobby["seeks"], lobby["tables"]
    assert (lobby["online"], found["game"], found["name"], found["seats"]) == (
        1,
        "kon",
        "Анна",
        None,
    )
    assert (table["id"], table["game"], table["names"]) == (code, "durak", ["Анна"])
    assert code in browser_of(boris).get("/").text
    blocks.set_block(anna.user, boris.user, True)
    assert program_of(boris).get("/api/v1/lobby").json()["tables"] == []
    assert code not in browser_of(boris).get("/").text


def test_a_game_is_offered_to_spectators_only_while_all_its_people_allow_it():
    anna, boris, vera = people(3)
    code = open_table([anna, boris])
    of_the_day = daily.start(anna, registry.find("kon"), site_date()).code

    def shown_after(player, listed):
        browser_of(player).post("/lobby/spectators/", {"listed": listed})
        page = Client().get("/api/v1/lobby").text
        assert of_the_day not in page
        return code in page

    choices = [(anna, "on"), (boris, "on"), (anna, "off"), (anna, "on")]
    assert [shown_after(*choice) for choice in choices] == [False, True, False, True]
    blocks.set_block(boris.user, vera.user, True)
    assert code not in browser_of(vera).get("/api/v1/lobby").text
    acts.act(code, anna, "resign")
    assert code not in Client().get("/api/v1/lobby").text


def test_a_player_is_called_once_when_somebody_comes_for_their_game(clock, on_site):
    anna, boris, vera, gleb = people(4)
    for player, game in ((anna, "chess"), (anna, ""), (vera, "durak"), (gleb, "")):
        browser_of(player).post("/lobby/call-me/", {"game": game})
    blocks.set_block(boris.user, gleb.user, True)
    search(on_site, boris, game="chess")
    for _round in range(2):
        clock.wait(5)
        call_me.announce_arrivals()
    assert [told(player) for player in (anna, vera, gleb)] == [["somebody_came"], [], []]
    assert "Chess: Борис is looking" in browser_of(anna).get("/notifications/").text
    open_table([anna], "durak", seats=2, listed=True)
    clock.wait(5)
    call_me.announce_arrivals()
    assert [len(told(player)) for player in (anna, vera, gleb)] == [1, 1, 1]


def test_a_request_to_be_called_is_checked_and_may_be_taken_back_or_lapse(clock):
    visitor = Client(headers={"accept-language": "en"})
    assert visitor.post("/lobby/call-me/", {"game": "sudoku"}).status_code == 400
    assert visitor.post("/lobby/call-me/", follow=True).context["asked_for_call"]
    visitor.post("/lobby/call-me/", {"cancel": ""})
    assert not CallRequest.objects.exists()
    visitor.post("/lobby/call-me/")
    clock.wait(call_me.LIFE.total_seconds())
    call_me.prune()
    assert not CallRequest.objects.exists()


def test_the_lobbys_data_follows_a_guest_and_is_exported_and_erased(on_site):
    (anna,), visitor = people(1), guest()
    for path, fields in (
        ("call-me", {"game": "kon"}),
        ("spectators", {"listed": "on"}),
        ("gathering", {}),
    ):
        browser_of(visitor).post(f"/lobby/{path}/", fields)
    personal_data.hand_over(visitor.user, anna.user, is_new=True)
    search(on_site, anna, game="chess")
    data = personal_data.export(anna.user)
    assert (data["lobby"]["call_me_for"][0]["game"], data["search"]["games"]) == ("kon", ["chess"])
    assert data["lobby"]["lists_my_games"] and data["lobby"]["remind_me_at"]
    personal_data.erase(anna.user)
    assert not any(
        kind.objects.exists() for kind in (CallRequest, SpectatorConsent, GatheringReminder)
    )
    assert Client().get("/api/v1/lobby").json()["seeks"] == []
