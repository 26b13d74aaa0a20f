"""What the players of a slow game are told."""

import pytest
from django.test import Client

from games.actions import acts
from games.engine.clock import TimeControl
from games.jobs import slow_games
from tests.tables import browser_of, open_table, pass_time, people, play, program_of

pytestmark = pytest.mark.django_db
HOUR = 3600


def slow(players, game="chess", days=2, **order):
    return open_table(players, game, clock=TimeControl(turn_days=days), **order)


def inbox(player):
    items = browser_of(player).get("/api/v1/me/notifications").json()["results"]
    return [(item["kind"], item["text"]) for item in items if not item["read"]]


def test_a_player_is_told_of_their_turn_once_until_they_have_moved():
    white, black = people(2)
    code = slow([white, black])
    acts.act(code, black, "pace", "slow")
    assert (inbox(white), inbox(black)) == ([("turn", "Chess (Борис): it is your turn.")], [])
    play(code, "e2e4")
    assert (inbox(white), [kind for kind, _text in inbox(black)]) == ([], ["turn"])


def test_an_offer_is_in_the_rivals_bell_while_it_can_be_answered():
    white, black = people(2)
    code = slow([white, black])
    draw = ("offer", "Chess (Анна): your rival offers a draw.")
    undo = ("offer", "Chess (Анна): your rival asks to take a move back.")
    turn = ("turn", "Chess (Анна): it is your turn.")
    acts.act(code, white, "draw")
    assert inbox(black) == [draw]
    play(code, "e2e4")
    acts.act(code, white, "undo")
    assert (sorted(inbox(black)), inbox(white)) == (sorted([draw, undo, turn]), [])
    acts.act(code, black, "decline")
    assert sorted(inbox(black)) == [draw, turn]
    play(code, "e7e5")
    assert inbox(black) == []


def test_a_live_game_tells_nobody():
    players = people(2)
    play(open_table(players, "chess"), "e2e4")
    assert inbox(players[1]) == []


def test_a_player_is_reminded_once_when_time_runs_low(clock):
    white, black = people(2)
    code = slow([white, black])
    for hours, kinds in ((35, ["turn"]), (2, ["low_time", "turn"]), (1, ["low_time", "turn"])):
        clock.wait(hours * HOUR)
        slow_games.remind()
        assert [kind for kind, _text in inbox(white)] == kinds
    assert "under 12 hours" in inbox(white)[0][1]
    play(code, "e2e4")
    assert inbox(white) == []


def test_when_time_runs_out_with_nobody_there_both_are_told(clock):
    white, black = people(2)
    code = slow([white, black], ranked=True)
    play(code, "e2e4", "e7e5")
    pass_time(clock, code, 49 * HOUR)
    told = sorted(text.partition(": ")[2] for p in (white, black) for _kind, text in inbox(p))
    assert told == ["you have won.", "your time has run out."]
    white.user.refresh_from_db()
    assert not white.user.is_barred


def test_a_notification_of_a_card_game_holds_no_card():
    players = people(3)
    play(slow(players, "kon"), "flip")
    assert inbox(players[1]) == [("turn", "Kon (Анна, Вера): it is your turn.")]


def test_my_tables_list_first_those_that_wait_for_me_by_their_deadlines():
    anna, boris = people(2)
    later, sooner, theirs = slow([anna, boris], days=7), slow([anna, boris]), slow([boris, anna])
    acts.act(slow([anna, boris]), anna, "resign")
    listed = program_of(anna).get("/api/v1/me/tables").json()["results"]
    assert [(row["id"], row["my_turn"]) for row in listed] == [
        (sooner, True),
        (later, True),
        (theirs, False),
    ]
    assert Client().get("/api/v1/me/tables").status_code == 401
