"""Undo, draws, one device, and playing a deal again."""

import pytest

from core.problems import Problem
from games.actions import acts
from games.engine import records
from games.engine.clock import TimeControl
from games.tables import history
from tests.tables import (
    browser_of,
    frame,
    guest,
    log_of,
    open_table,
    pass_time,
    people,
    play,
    post,
    refusal,
    sitting,
    tick,
)

pytestmark = pytest.mark.django_db


def test_a_takeback_needs_consent_and_goes_back_to_the_askers_move():
    white, black = people(2)
    code = open_table([white, black], "chess")
    opening = sitting(code).match.state
    play(code, "e2e4", "e7e5")
    acts.act(code, white, "undo")
    with pytest.raises(Problem):
        acts.act(code, white, "accept")
    acts.act(code, black, "accept")
    assert sitting(code).match.state == opening
    assert records.outcome(history.record(sitting(code).table)).state == opening


@pytest.mark.parametrize("offer", ["undo", "draw"])
def test_an_offer_lapses_when_the_rival_moves(offer):
    white, black = people(2)
    code = open_table([white, black], "chess")
    play(code, "e2e4")
    acts.act(code, white, offer)
    play(code, "e7e5")
    with pytest.raises(Problem, match="уже не действует"):
        acts.act(code, black, "accept")


def test_a_declined_draw_cannot_be_offered_again_in_that_position_and_an_accepted_one_ties():
    white, black = people(2)
    code = open_table([white, black], "draughts")
    acts.act(code, white, "draw")
    acts.act(code, black, "decline")
    with pytest.raises(Problem, match="уже предлагали"):
        acts.act(code, white, "draw")
    acts.act(code, black, "draw")
    assert acts.act(code, white, "accept").match.due.places == [1, 1]


@pytest.mark.parametrize("asker", [0, 1])
def test_a_takeback_request_leaves_a_draw_offer_standing(asker):
    white, black = players = people(2)
    code = open_table(players, "chess")
    play(code, "e2e4", "e7e5")
    acts.act(code, white, "draw")
    acts.act(code, players[asker], "undo")
    assert frame(code, players[1 - asker])["offer"]["kind"] == "undo"
    acts.act(code, players[1 - asker], "decline")
    assert frame(code, black)["offer"] == {"kind": "draw", "seat": 0, "declined": False}
    assert acts.act(code, black, "accept").match.due.places == [1, 1]


def test_no_other_offer_lets_a_declined_one_be_made_again():
    white, black = people(2)
    code = open_table([white, black], "chess")
    play(code, "e2e4", "e7e5")
    made = [(white, black, "draw"), (white, black, "undo"), (black, white, "draw")]
    for sender, rival, kind in made:
        acts.act(code, sender, kind)
        acts.act(code, rival, "decline")
    assert [refusal(code, sender, kind) for sender, _rival, kind in made] == ["stale"] * 3
    play(code, "g1f3")
    assert "draw" in frame(code, white)["can"]


def test_no_timer_voids_a_friendly_game_whose_first_move_was_taken_back(clock):
    white, black = players = people(2)
    code = open_table(players, "chess", clock=TimeControl(bank_seconds=300))
    play(code, "e2e4")
    acts.act(code, white, "undo")
    acts.act(code, black, "accept")
    pass_time(clock, code, 600, present=players)
    assert frame(code)["waiting_for"] == {"seat": 0, "why": "first_move", "left": None}
    play(code, "d2d4", "d7d5")
    assert frame(code)["clock"] == {"running": [0], "left": [300, 300], "bank": True}


def test_there_is_no_takeback_in_a_ranked_game():
    players = people(2)
    code = open_table(players, "chess", ranked=True)
    play(code, "e2e4", "e7e5")
    with pytest.raises(Problem, match="не отменяют"):
        acts.act(code, players[0], "undo")


def test_against_the_computer_undo_takes_back_its_answer_too():
    player = guest()
    code = open_table([player], "ugolki", bots=["easy"])
    opening = sitting(code).match.state
    play(code, "c3-d3")
    tick(code)
    assert acts.act(code, player, "undo").match.state == opening


def test_one_device_plays_both_sides_and_is_never_ranked():
    (player,) = people(1)
    code = open_table([player], "chess", seats=2, one_device=True)
    play(code, "f2f3", "e7e5", "g2g4", "d8h4")
    assert sitting(code).match.due.places == [2, 1]
    refused = post(
        browser_of(player),
        "/tables",
        game="chess",
        seats=2,
        one_device=True,
        ranked=True,
        turn_seconds=30,
    )
    assert refused.status_code == 400


def test_undo_in_a_game_for_one_walks_all_the_way_back():
    player = guest()
    code = open_table([player], "klondike")
    states = []
    for _ in range(5):
        states.append(sitting(code).match.state)
        play(code, sitting(code).match.legal(0)[0])
    assert [acts.act(code, player, "undo").match.state for _ in states] == states[::-1]
    with pytest.raises(Problem) as refused:
        acts.act(code, player, "undo")
    assert "нечего" in refused.value.message


def test_restarting_gives_the_same_deal_as_practice():
    player = guest()
    code = open_table([player], "spider")
    again = acts.act(code, player, "restart").table
    assert (again.kind, sitting(code).playing) == ("practice", False)
    assert log_of(again.code)[0]["chance"] == log_of(code)[0]["chance"]


def test_a_draw_offer_outlives_its_senders_move_and_a_takeback_request_does_not():
    white, black = people(2)
    code = open_table([white, black], "chess")
    play(code, "e2e4", "e7e5")
    acts.act(code, white, "undo")
    play(code, "g1f3")
    assert frame(code)["offer"] is None
    acts.act(code, black, "draw")
    play(code, "b8c6")
    assert acts.act(code, white, "accept").match.due.places == [1, 1]


@pytest.mark.parametrize(("asker", "moves"), [(0, 2), (1, 1)])
def test_a_takeback_request_says_how_many_moves_it_removes(asker, moves):
    players = people(2)
    code = open_table(players, "chess")
    play(code, "e2e4", "e7e5")
    assert acts.act(code, players[asker], "undo").offers[0]["moves"] == moves


def test_on_one_device_a_draw_is_asked_and_either_side_may_resign():
    player = guest()
    code = open_table([player], "chess", seats=2, one_device=True)
    assert acts.act(code, player, "draw").playing
    acts.act(code, player, "decline")
    play(code, "e2e4")
    assert acts.act(code, player, "draw").offers[0]["seat"] == 1
    assert acts.act(code, player, "accept").match.due.places == [1, 1]
    code = open_table([player], "chess", seats=2, one_device=True)
    assert refusal(code, player, "resign", "2") == "bad_request"
    assert acts.act(code, player, "resign", "1").match.due.places == [1, 2]
