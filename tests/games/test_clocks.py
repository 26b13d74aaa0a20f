"""Clocks, stand-ins, pauses and the pace of bots."""

import pytest

from accounts.models import Pace, User
from accounts.problems import Problem
from games import frames, housekeeping, outages
from games.actions import acts, advance, presence, seating
from games.actions.create import Clock
from games.actions.move import move
from games.models import Seat, Table
from tests.tables import (
    guest,
    log_of,
    open_table,
    people,
    person,
    play,
    play_to_the_end,
    sitters,
    sitting,
    tick,
)

pytestmark = pytest.mark.django_db


def kinds(code):
    return [entry["table"] for entry in log_of(code) if "table" in entry]


def pass_time(clock, code, seconds, present=()):
    clock.wait(seconds)
    Seat.objects.filter(user__in=[player.user for player in present]).update(seen_at=clock.now)
    tick(code)


def test_a_late_player_gets_a_safe_move_and_not_before_the_time_is_up(clock):
    players = people(2)
    code = open_table(players, turn_seconds=10)
    pass_time(clock, code, 9, players)
    assert frames.shared(sitting(code))["clock"]["left"] == [1, 10]
    pass_time(clock, code, 2, players)
    assert log_of(code)[1:] == [{"table": "timeout", "seat": 0}, {"seat": 0, "move": "flip"}]


@pytest.mark.parametrize("turn_seconds", [30, None])
def test_a_bot_stands_in_for_an_absent_player_until_they_return(clock, turn_seconds):
    away, here = people(2)
    code = open_table([away, here], turn_seconds=turn_seconds)
    pass_time(clock, code, 61, [here])
    tick(code)
    assert sitting(code).seats[0].stand_in
    assert sitting(code).table.moves.latest("index").actor == "stand-in"
    presence.look(code, away)
    assert not sitting(code).seats[0].stand_in
    assert kinds(code)[-2:] == ["standin", "return"]


def test_a_table_that_everybody_left_pauses_and_goes_on_when_one_returns(clock):
    player = guest()
    code = open_table([player], bots=["easy", "easy"])
    play(code, "stop")
    pass_time(clock, code, 60)
    assert (sitting(code).table.paused, sitting(code).table.wake_at) == (True, None)
    presence.look(code, player)
    tick(code)
    assert log_of(code)[-1]["seat"] == 1


def test_a_table_whose_last_person_resigns_ends():
    player = guest()
    code = open_table([player], bots=["easy", "easy"])
    acts.act(code, player, "resign")
    assert (sitting(code).match.due.places, sitting(code).table.wake_at) == ([3, 1, 1], None)


def test_the_rounds_outcome_stays_up_and_the_next_turn_gets_its_whole_time(clock):
    players = [person(name, pace=Pace.NORMAL) for name in ("Анна", "Борис")]
    code = open_table(players, turn_seconds=10)
    pass_time(clock, code, 2, players)
    play(code, "stop", "stop")
    pass_time(clock, code, 4, players)
    assert sitting(code).match.view(None)["summary"]["reason"] == "tie"
    pass_time(clock, code, 1.5, players)
    assert frames.shared(sitting(code))["clock"] == {
        "running": [1],
        "left": [10, 10],
        "bank": False,
    }
    play(code, "stop", "stop")
    acts.act(code, players[0], "ready")
    assert sitting(code).match.state["round"] == 2
    acts.act(code, players[1], "ready")
    assert sitting(code).match.state["round"] == 3


def test_bots_keep_the_chosen_pace_and_hurry_only_once_no_person_is_in_the_round(clock):
    player = person("Анна", pace=Pace.SLOW)
    code = open_table([player], bots=["easy", "easy"])
    pass_time(clock, code, 2, [player])

    def wait():
        return (sitting(code).table.wake_at - clock.now).total_seconds()

    play(code, "flip")
    acts.act(code, player, "rush")
    assert wait() == 2.2
    acts.act(code, player, "pace", "fast")
    assert wait() == 0.5
    while 0 not in sitting(code).match.due.seats:
        pass_time(clock, code, 1, [player])
    play(code, "stop")
    acts.act(code, player, "rush")
    assert wait() == 0


@pytest.mark.parametrize("answer", [None, "play XX"])
def test_a_bot_that_fails_or_chooses_nonsense_makes_a_safe_move(answer):
    code = open_table([guest()], bots=["easy"])
    play(code, "flip")
    advance.finish(advance.advance(code), answer)
    assert log_of(code)[-1] == {"seat": 1, "move": "flip"}


def test_a_bot_is_given_only_its_seats_view():
    code = open_table([guest()], bots=["hard"])
    play(code, "flip")
    state, given = sitting(code).match.state, str(advance.advance(code).arguments)
    assert all(card in given for card in state["hands"][1])
    assert not [card for card in state["hands"][0] + state["deck"] if f"'{card}'" in given]


def test_another_worker_takes_over_a_bots_turn_and_the_move_is_made_once(clock):
    code = open_table([guest()], bots=["easy"])
    play(code, "stop")
    lost = advance.advance(code)
    assert advance.advance(code) is None
    clock.wait(5)
    advance.finish(advance.advance(code), "flip")
    advance.finish(lost, "flip")
    assert [entry.get("seat") for entry in log_of(code)] == [None, 0, 1]


def test_nobody_loses_time_while_the_site_is_down(clock):
    code = open_table(people(2), "chess", clock=Clock(bank_seconds=60, increment_seconds=2))
    play(code, "e2e4", "e7e5")
    clock.wait(10)
    outages.take_pulse()
    clock.wait(3600)
    tick(code)
    outages.take_pulse()
    tick(code)
    play(code, "g1f3")
    assert [seat.bank for seat in sitting(code).seats] == [52, 60]


@pytest.mark.parametrize(
    ("fen", "moves", "places"),
    [
        ("", ["e2e4", "e7e5"], [2, 1]),
        ("7k/8/8/8/8/8/8/KQ6 w - - 0 1", ["b1b2", "h8g8"], [1, 1]),
        ("", [], None),
    ],
)
def test_a_fallen_flag_loses_draws_against_a_lone_king_or_voids_an_unplayed_game(
    clock, fen, moves, places
):
    players = people(2)
    code = open_table(players, "chess", options={"fen": fen}, clock=Clock(bank_seconds=60))
    play(code, *moves)
    pass_time(clock, code, 100, players)
    assert (sitting(code).playing, sitting(code).match.due.places) == (False, places)


def test_three_missed_turns_make_a_ranked_leaver_for_good(clock):
    code = open_table(people(3), ranked=True, turn_seconds=10)
    sleeper = sitters(code)[0]
    play(code, "stop", "stop", "stop")
    while not sitting(code).match.position["leavers"]:
        if sitting(code).match.due.seats == (0,):
            pass_time(clock, code, 11)
        else:
            play(code, "stop")
    assert kinds(code) == ["timeout"] * 3 + ["leave"]
    with pytest.raises(Problem, match="вышли"):
        move(code, sleeper, sitting(code).table.seq, "stop")
    assert play_to_the_end(code).match.due.places[0] == 3


def test_abandoned_tables_and_guests_are_cleared_but_no_log_is(clock):
    host, player, _passer_by = guest(), guest(), guest()
    invitation, game = open_table([host], seats=2), open_table([player], bots=["easy"])
    clock.wait(2 * 86_400)
    housekeeping.clean_up()
    assert sitting(invitation).table.status == "waiting"
    for _ in range(2):
        clock.wait(30 * 86_400)
        housekeeping.clean_up()
    assert list(Table.objects.values_list("code", "status")) == [(game, "aborted")]
    assert list(User.objects.all()) == [player.user]


@pytest.mark.parametrize("ranked", [False, True])
def test_a_host_still_away_sharing_the_link_is_waited_for_or_at_least_not_blamed(clock, ranked):
    host, friend = people(2)
    code = open_table([host], "chess", seats=2, ranked=ranked)
    clock.wait(300)
    seating.join(code, friend)
    if sitters(code)[0] == friend:
        play(code, "e2e4")
    pass_time(clock, code, 100, [friend])
    if ranked:
        assert log_of(code)[-2] == {"table": "abort"}
    else:
        assert presence.look(code, host).match.legal(0)
        assert sitting(code).playing
