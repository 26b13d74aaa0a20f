"""Which tables the poll wakes."""

import pytest

from games import scheduler
from tests.tables import guest, open_table, people, play, sitting

pytestmark = pytest.mark.django_db


def polled():
    return [code for code, _wake_at in scheduler._due_soon()]


def test_a_bots_turn_is_left_to_the_worker_that_saved_it_until_its_timer_is_lost(clock):
    code = open_table([guest()], "chess", bots=["easy"])
    play(code, "e2e4")
    clock.now = sitting(code).table.wake_at
    assert polled() == []
    clock.wait(scheduler.LOST_TIMER_SECONDS)
    assert polled() == [code]


def test_a_far_deadline_has_no_timer_and_is_found_before_it_comes(clock):
    code = open_table(people(2), "chess", turn_seconds=30)
    play(code, "e2e4", "e7e5")
    clock.now = sitting(code).table.wake_at
    clock.wait(-2)
    assert polled() == []
    clock.wait(1)
    assert polled() == [code]
