"""Which tables the poll wakes, and how a bot's thinking begins."""

from concurrent.futures import Future

import pytest

from background import pool
from games import scheduler
from games.actions import acts, advance
from realtime import hub
from tests.sockets import connect, outside, until
from tests.tables import guest, log_of, open_table, people, play, sitting

pytestmark = pytest.mark.django_db(transaction=True)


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


def test_thinking_is_foreseen_only_for_a_bot_of_the_pool_that_somebody_watches(clock):
    searching, instant = (open_table([guest()], bots=[level]) for level in ("hard", "easy"))
    assert advance.foreseen(sitting(searching)) is None
    for code in (searching, instant):
        play(code, "flip")
    assert advance.foreseen(sitting(instant)) is None
    foreseen = advance.foreseen(sitting(searching))
    clock.now = sitting(searching).table.wake_at
    assert foreseen == advance.advance(searching)
    # Another worker may hold the lease.
    assert advance.foreseen(sitting(searching)) is None
    left = open_table([guest()], bots=["hard"])
    play(left, "flip")
    clock.wait(600)
    assert advance.foreseen(sitting(left)) is None


@pytest.fixture
def thoughts(live, monkeypatch):
    """The pool's jobs, for the test to answer. No poll comes for a table."""
    jobs = []

    def enqueue(*job):
        jobs.append(Future())
        return jobs[-1]

    monkeypatch.setattr(pool, "enqueue", enqueue)
    monkeypatch.setattr(scheduler, "_due_soon", list)
    monkeypatch.setattr(scheduler, "UNLEASED_SECONDS", 600)
    return jobs


async def bot_on_turn(thoughts):
    player = await outside(guest)
    code = await outside(open_table, [player], "chess", bots=["easy"])
    await outside(acts.act, code, player, "pace", "instant")
    socket = await connect(code, player)
    await socket.send(type="move", seq=socket.table["seq"], move="e2e4")
    await until(lambda: thoughts)
    return code, player


async def thinking_ends():
    await until(lambda: not hub.start().service(scheduler.Scheduler).thinking)


async def test_a_bots_move_is_one_edit_and_is_thought_of_once(thoughts):
    code, player = await bot_on_turn(thoughts)
    await outside(acts.act, code, player, "pace", "fast")
    timers = hub.start().service(scheduler.Scheduler).timers
    before = (await outside(sitting, code)).table
    await until(lambda: code not in timers)
    thoughts[0].set_result(("e7e5", 0))
    await thinking_ends()
    after = (await outside(sitting, code)).table
    assert (len(thoughts), before.lease_until, after.revision) == (1, None, before.revision + 1)
    assert (await outside(log_of, code))[-1] == {"seat": 1, "move": "e7e5"}


async def test_a_bot_that_thinks_long_takes_its_lease(thoughts, monkeypatch):
    monkeypatch.setattr(scheduler, "UNLEASED_SECONDS", 0)
    renewed, renew = [], advance.renew
    monkeypatch.setattr(advance, "renew", lambda job: renewed.append(renew(job)))
    code, _player = await bot_on_turn(thoughts)
    await until(lambda: renewed)
    assert (await outside(sitting, code)).table.lease_until


async def test_an_answer_to_a_position_that_was_taken_back_is_dropped(thoughts):
    code, player = await bot_on_turn(thoughts)
    await outside(acts.act, code, player, "undo")
    thoughts[0].set_result(("e7e5", 0))
    await thinking_ends()
    assert (await outside(log_of, code))[-1] == {"table": "undo", "seat": 0}
