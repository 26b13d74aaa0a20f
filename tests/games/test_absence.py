"""Players who are away: waiting for them, stand-ins, claims, and slow games."""

import pytest

from accounts.callers import Caller
from games.actions import acts, presence, seating
from games.actions.move import move
from games.engine import records
from games.engine.clock import TimeControl
from games.jobs import cleanup
from games.models import Seat
from games.tables import history
from tests.tables import (
    browser_of,
    frame,
    kinds,
    log_of,
    open_table,
    pass_time,
    people,
    play,
    post,
    refusal,
    sitters,
    sitting,
    tick,
)

pytestmark = pytest.mark.django_db
DAY = 86_400
LONG = TimeControl(bank_seconds=1800)


def second_round(players, **order):
    """Everybody has moved, and seat 1 is to move."""
    code = open_table(players, **order)
    play(code, *["stop"] * len(players))
    return code


def test_with_no_clock_the_table_waits_and_the_others_may_let_a_bot_stand_in(clock):
    here, away = people(2)
    code = second_round([here, away], turn_seconds=None)
    pass_time(clock, code, 59, [here])
    assert refusal(code, here, "replace", "1") == "stale"
    seq = frame(code)["seq"]
    for _wake in range(3):
        pass_time(clock, code, 3600, [here])
    told = frame(code, here)
    assert (kinds(code), told["seq"], told["waiting_for"]["why"]) == ([], seq + 1, "absence")
    assert sitting(code).table.wake_at is None
    assert refusal(code, here, "replace", "0") == "stale"
    assert post(browser_of(here), f"/tables/{code}/actions", action="replace", value=1).json()[
        "players"
    ][1]["stand_in"]
    tick(code)
    assert sitting(code).table.moves.latest("index").actor == "stand-in"
    presence.look(code, away)
    assert kinds(code) == ["standin", "return"]


def test_a_player_who_comes_back_can_no_longer_be_replaced_and_the_others_are_told(clock):
    here, away = people(2)
    code = second_round([here, away], turn_seconds=None)
    pass_time(clock, code, 61, [here])
    before = frame(code, here)
    presence.look(code, away)
    after = frame(code, here)
    assert ("replace" in before["can"], "replace" in after["can"]) == (True, False)
    assert after["seq"] == before["seq"] + 1


@pytest.mark.parametrize("game", ["kon", "chess"])
def test_an_unranked_table_waits_for_the_hosts_first_move(clock, game):
    host, friend = people(2)
    code = open_table([host], game, seats=2)
    clock.wait(600)
    seating.join(code, friend)
    pass_time(clock, code, 3600, [friend])
    assert [entry for entry in log_of(code) if "chance" not in entry] == []
    assert frame(code)["waiting_for"] == {"seat": 0, "why": "first_move", "left": None}
    assert refusal(code, friend, "claim") == "forbidden"
    now = presence.look(code, host)
    assert move(code, host, now.table.seq, now.match.legal(0)[0]).playing


def test_the_others_may_call_off_a_game_that_somebody_never_came_to(clock):
    host, friend = people(2)
    code = open_table([host, friend], "chess")
    assert refusal(code, friend, "abort") == "stale"
    pass_time(clock, code, 61, [friend])
    assert acts.act(code, friend, "abort").table.status == "aborted"
    assert log_of(code)[0] == {"table": "abort", "reason": "first_move", "seat": 0}


@pytest.mark.parametrize("ranked", [False, True])
def test_a_dropped_connection_gets_thirty_seconds_more_and_so_does_the_next(clock, ranked):
    code = second_round(people(2), turn_seconds=30, ranked=ranked)
    here, cut_off = sitters(code)

    def think_and_drop():
        pass_time(clock, code, 11, [here, cut_off])
        Seat.objects.filter(user=cut_off.user).update(dropped=True)
        pass_time(clock, code, 20, [here])

    think_and_drop()
    assert frame(code, here)["waiting_for"] == {"seat": 1, "why": "connection", "left": 29}
    presence.look(code, cut_off)
    assert (frame(code)["waiting_for"], frame(code)["clock"]["left"]) == (None, [30, 29])
    play(code, "flip", "flip")
    assert kinds(code) == []
    think_and_drop()
    assert (kinds(code), frame(code, here)["waiting_for"]["left"]) == ([], 29)


def test_a_bot_stands_in_when_the_extra_time_has_run_out_too(clock):
    here, away = people(2)
    code = second_round([here, away], turn_seconds=30)
    pass_time(clock, code, 31, [here])
    assert kinds(code) == []
    pass_time(clock, code, 30, [here])
    assert kinds(code) == ["timeout", "standin"]


def duel(players, **order):
    code = open_table(players, "chess", **{"clock": LONG} | order)
    play(code, "e2e4", "e7e5")
    return code


@pytest.mark.parametrize("ranked", [False, True])
def test_after_a_minutes_absence_on_their_turn_the_rival_may_claim_the_win(clock, ranked):
    code = duel(people(2), ranked=ranked)
    white, black = sitters(code)
    pass_time(clock, code, 300, [white, black])
    pass_time(clock, code, 59, [black])
    assert refusal(code, black, "claim") == "stale"
    seq = frame(code)["seq"]
    pass_time(clock, code, 2, [black])
    assert ("claim" in frame(code, black)["can"], frame(code)["seq"]) == (True, seq + 1)
    assert refusal(code, white, "claim") == "stale"
    ended = acts.act(code, black, "claim")
    assert records.outcome(history.record(ended.table)).due.places == [2, 1]


@pytest.mark.parametrize("table", ["slow", "untimed", "program"])
def test_no_win_is_claimed_in_a_slow_or_untimed_game_or_from_a_program(clock, table):
    white, black = people(2)
    control = {"slow": TimeControl(turn_days=1), "untimed": TimeControl()}.get(table, LONG)
    white = Caller(white.user, by_token=table == "program")
    code = open_table([white, black], "chess", clock=control)
    move(code, white, sitting(code).table.seq, "e2e4")
    play(code, "e7e5")
    pass_time(clock, code, 600, [black])
    assert refusal(code, black, "claim") == "forbidden"


@pytest.mark.parametrize(("present", "absent"), [(2, None), (0, True)])
def test_a_flag_says_whether_its_player_had_walked_away(clock, present, absent):
    players = people(2)
    code = duel(players)
    pass_time(clock, code, 1801, players[:present])
    assert log_of(code)[2].get("absent") is absent


@pytest.mark.parametrize("game", ["kon", "chess"])
def test_a_slow_game_allows_its_days_for_the_first_move_too_and_ends_with_nobody_there(clock, game):
    code = open_table(people(2), game, clock=TimeControl(turn_days=14))
    for _turn in range(3):
        pass_time(clock, code, 13 * DAY)
        cleanup.clean_up()
        assert frame(code)["clock"]["left"][frame(code)["turn"][0]] == DAY
        Seat.objects.update(seen_at=None)
        now = sitting(code)
        play(code, now.match.legal(now.match.due.seats[0])[0])
        Seat.objects.update(seen_at=None)
    assert kinds(code) == []
    pass_time(clock, code, 14 * DAY + 1)
    assert (kinds(code), sitting(code).match.due.places) == (["flag", "result"], [1, 2])


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ({"game": "durak", "turn_days": 3}, "over days"),
        ({"game": "chess", "turn_days": 0}, "1 to 14"),
        ({"game": "chess", "turn_days": 15}, "1 to 14"),
        ({"game": "kon", "turn_days": 3, "turn_seconds": 30}, "in place of"),
    ],
)
def test_a_slow_game_that_cannot_work_is_refused_with_the_cause(order, cause):
    answer = post(browser_of(people(1)[0]), "/tables", seats=2, **order)
    assert (answer.status_code, cause in answer.json()["message"]) == (400, True)
