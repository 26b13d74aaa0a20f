"""Clocks, stand-ins, pauses and the pace of bots."""

import pytest

from accounts.models import Pace, User
from core.problems import Problem
from games.actions import acts, advance, presence, seating
from games.actions.move import move
from games.engine import records
from games.engine.clock import TimeControl
from games.jobs import cleanup
from games.models import Table
from games.tables import history, outages
from tests.tables import (
    durak_with,
    frame,
    guest,
    kinds,
    log_of,
    open_table,
    pass_time,
    people,
    person,
    play,
    play_to_the_end,
    refusal,
    sitters,
    sitting,
    tick,
)

pytestmark = pytest.mark.django_db


BLITZ = TimeControl(bank_seconds=60, increment_seconds=2)


def banks(code):
    return [seat.bank for seat in sitting(code).seats]


def blitz(**order):
    """A game of chess whose banks run, with White to move."""
    code = open_table(people(2), "chess", **{"clock": BLITZ} | order)
    play(code, "e2e4", "e7e5")
    return code


def test_a_late_player_gets_a_safe_move_and_not_before_the_time_is_up(clock):
    players = people(2)
    code = open_table(players, turn_seconds=10)
    play(code, "stop", "stop")
    pass_time(clock, code, 9, players)
    assert frame(code)["clock"]["left"] == [10, 1]
    pass_time(clock, code, 2, players)
    assert log_of(code)[4:] == [{"table": "timeout", "seat": 1}, {"seat": 1, "move": "flip"}]


def test_a_move_after_the_flag_loses_even_if_the_scheduler_is_late(clock):
    code = blitz()
    clock.wait(65)
    with pytest.raises(Problem, match="время уже вышло"):
        play(code, "g1f3")
    assert (kinds(code), sitting(code).match.due.places) == (["flag", "result"], [2, 1])
    assert banks(code) == [0, 60]


def test_a_late_move_on_a_turn_clock_gives_way_to_the_safe_move(clock):
    code = open_table(people(2), turn_seconds=10)
    play(code, "stop", "stop")
    clock.wait(11)
    with pytest.raises(Problem, match="время уже вышло"):
        play(code, "stop")
    assert log_of(code)[-1] == {"seat": 1, "move": "flip"}


def test_a_fallen_flag_cannot_be_saved_by_accepting_a_draw(clock):
    code = blitz()
    white, black = sitters(code)
    acts.act(code, black, "draw")
    clock.wait(61)
    assert refusal(code, white, "accept") == "stale"
    assert sitting(code).match.due.places == [2, 1]


def test_a_move_is_charged_up_to_its_arrival_and_not_for_its_wait_in_a_queue(clock):
    code = blitz()
    clock.wait(50)
    arrived = clock.now
    clock.wait(20)
    move(code, sitters(code)[0], sitting(code).table.seq, "g1f3", arrived)
    assert frame(code)["clock"]["left"] == [12, 60]


@pytest.mark.parametrize("order", ["move, pulse", "pulse, move", "wake, move, pulse"])
def test_downtime_is_given_back_once_whoever_notices_it_first(clock, order):
    code = blitz()
    clock.wait(10)
    outages.take_pulse()
    clock.wait(3600)
    steps = {"move": lambda: play(code, "g1f3"), "pulse": outages.take_pulse}
    for step in order.split(", "):
        steps.get(step, lambda: tick(code))()
    for _second in range(5):
        clock.wait(1)
        outages.take_pulse()
    assert frame(code)["clock"]["left"] == [52, 55]


def test_open_pages_get_their_banks_back_as_soon_as_an_outage_ends(clock):
    code = blitz()
    outages.take_pulse()
    seq = sitting(code).table.seq
    clock.wait(22)
    outages.take_pulse()
    assert sitting(code).table.wake_at == clock.now
    tick(code)
    assert (frame(code)["seq"], frame(code)["clock"]["left"]) == (seq + 1, [60, 60])


def test_a_move_that_is_taken_back_returns_its_increment(clock):
    code = blitz()
    white, black = sitters(code)
    clock.wait(5)
    play(code, "g1f3", "b8c6")
    assert banks(code) == [57, 62]
    for _takeback in range(2):
        acts.act(code, white, "undo")
        acts.act(code, black, "accept")
        # The first moves had earned nothing.
        assert banks(code) == [55, 60]


def test_a_ranked_games_first_move_is_counted_down_and_its_lapse_is_explained(clock):
    code = open_table(people(2), "chess", ranked=True)
    play(code, "e2e4")
    pass_time(clock, code, 30, sitters(code))
    assert frame(code)["waiting_for"] == {"seat": 1, "why": "first_move", "left": 60}
    pass_time(clock, code, 61, sitters(code))
    assert frame(code)["void"] == {"reason": "first_move", "seat": 1}
    assert records.outcome(history.record(sitting(code).table)).position["void"]["seat"] == 1


def test_changing_the_pace_starts_no_second_search_for_a_bots_move(clock):
    player = guest()
    code = open_table([player], bots=["hard"])
    play(code, "stop")
    job = advance.advance(code)
    for pace in ("fast", "instant") * 3:
        acts.act(code, player, "pace", pace)
        clock.wait(0.6)
        assert advance.advance(code) is None
    advance.Answer(job, "flip").alone()
    assert advance.advance(code) is not None


def test_a_move_that_the_table_makes_is_not_logged_as_the_players_own(clock):
    code, players = durak_with("6S 7H 7D 9C TC JC", "8H 8D 8C QH QD QC")
    for player, text in zip(players, ("attack 9C", "beat 9C QC"), strict=True):
        move(code, player, sitting(code).table.seq, text)
    pass_time(clock, code, 20, players)
    assert sitting(code).table.moves.get(entry__move="pass").actor == "auto"
    acts.act(code, players[0], "resign")
    made = [entry.get("by") for entry in history.record(sitting(code).table)["log"][1:4]]
    assert made == [None, None, "auto"]


def test_a_table_that_everybody_left_pauses_and_goes_on_when_one_returns(clock):
    player = guest()
    code = open_table([player], bots=["easy", "easy"])
    play(code, "stop")
    pass_time(clock, code, 60)
    assert (sitting(code).table.paused, sitting(code).table.wake_at) == (True, None)
    presence.look(code, player)
    tick(code)
    assert log_of(code)[2]["seat"] == 1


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
    assert frame(code)["clock"] == {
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
    code = open_table([guest()], bots=["hard"])
    play(code, "flip")
    advance.Answer(advance.advance(code), answer).alone()
    assert log_of(code)[-1] == {"seat": 1, "move": "flip"}


def test_an_instant_bot_moves_in_the_step_that_wakes_it():
    code = open_table([guest()], bots=["medium"])
    play(code, "flip")
    assert advance.advance(code) is None
    assert [entry.get("seat") for entry in log_of(code)] == [None, 0, 1]


def test_an_instant_bot_that_fails_makes_a_safe_move(monkeypatch):
    code = open_table([guest()], bots=["easy"])
    play(code, "flip")
    monkeypatch.setattr(type(sitting(code).game), "choose", lambda *given: 1 / 0)
    advance.advance(code)
    assert log_of(code)[-1] == {"seat": 1, "move": "flip"}


def test_a_bot_is_given_only_its_seats_view():
    code = open_table([guest()], bots=["hard"])
    play(code, "flip")
    state, given = sitting(code).match.state, str(advance.advance(code).arguments)
    assert all(card in given for card in state["hands"][1])
    assert not [card for card in state["hands"][0] + state["deck"] if f"'{card}'" in given]


def test_another_worker_takes_over_a_bots_turn_and_the_move_is_made_once(clock):
    code = open_table([guest()], bots=["hard"])
    play(code, "stop")
    lost = advance.advance(code)
    assert advance.advance(code) is None
    clock.wait(5)
    advance.Answer(advance.advance(code), "flip").alone()
    advance.Answer(lost, "flip").alone()
    assert [entry.get("seat") for entry in log_of(code)] == [None, 0, 1]


@pytest.mark.parametrize(
    ("fen", "moves", "places"),
    [
        ("", ["e2e4", "e7e5"], [2, 1]),
        ("7k/8/8/8/8/8/8/KQ6 w - - 0 1", ["b1b2", "h8g8"], [1, 1]),
    ],
)
def test_a_fallen_flag_loses_or_draws_against_a_lone_king(clock, fen, moves, places):
    players = people(2)
    code = open_table(players, "chess", options={"fen": fen}, clock=TimeControl(bank_seconds=60))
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
    cleanup.clean_up()
    assert sitting(invitation).table.status == "waiting"
    for _ in range(2):
        clock.wait(30 * 86_400)
        cleanup.clean_up()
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
        assert "blame" not in log_of(code)[-2]
        assert frame(code)["status"] == "aborted"
    else:
        assert presence.look(code, host).match.legal(0)
        assert sitting(code).playing
