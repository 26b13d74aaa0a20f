"""The clock as a value."""

from datetime import UTC, datetime, timedelta

import pytest

from games.engine.clock import Clock, SeatTime, TimeControl

START = datetime(2026, 1, 1, tzinfo=UTC)
BANK = TimeControl(bank_seconds=60, increment_seconds=5)


def at(seconds):
    return START + timedelta(seconds=seconds)


def clock_of(control, **more):
    return Clock(control, (SeatTime(control.bank_seconds),) * 2, START, (0,), **more)


@pytest.mark.parametrize(
    ("control", "seconds"),
    [(TimeControl(), None), (TimeControl(30), 30), (BANK, 60), (TimeControl(turn_days=2), 172_800)],
)
def test_only_the_seat_that_is_due_has_a_deadline(control, seconds):
    clock = clock_of(control)
    assert (clock.deadline(0), clock.deadline(1)) == (seconds and at(seconds + 0.4), None)


def test_only_the_mover_earns_the_increment_and_the_next_turn_starts_afresh():
    moved = clock_of(BANK).after_turn(at(10), at(12), mover=0)
    assert ([own.bank for own in moved.seats], moved.turn_started) == ([55, 60], at(12))
    assert clock_of(BANK).after_turn(at(10), at(10), mover=None).seats[0].bank == 50


def test_banks_stand_still_until_everybody_has_moved():
    clock = clock_of(BANK, everybody_moved=False)
    assert (clock.face(0, at(80)), clock.turn_left(0, at(80))) == (60, 10)
    assert clock.after_turn(at(80), at(80), mover=0).seats == clock.seats


def test_extra_time_is_for_a_turn_clock_and_refills():
    extended = clock_of(TimeControl(30)).extended(0)
    assert extended.extended(0).allowance(0) == 60
    assert extended.after_turn(at(35), at(35), mover=0).extended(0).allowance(0) == 60
    clock = extended.after_turn(at(61), at(0), mover=0)
    allowances = []
    for _move in range(5):
        allowances.append(clock.extended(0).allowance(0))
        clock = clock.after_turn(at(1), at(0), mover=0)
    assert allowances == [30, 40, 50, 60, 60]
    assert clock_of(BANK).extended(0).allowance(0) == 60


def test_a_takeback_never_drops_the_flag():
    low = clock_of(BANK).after_turn(at(58), at(58), mover=None)
    assert low.after_takeback(0).seats[0].bank == 1


def test_nobody_runs_out_while_the_site_recovers():
    assert clock_of(TimeControl(5), held_until=at(9)).deadline(0) == at(9)
