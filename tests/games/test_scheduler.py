"""Which tables the poll wakes, and how a bot's thinking begins."""

from concurrent.futures import Future

import pytest
from django.utils import timezone

from background import pool
from games import scheduler
from games.actions import acts, advance, presence
from games.actions.move import Asked
from games.move_line import move_together
from realtime import hub
from tests.sockets import connect, outside, until
from tests.tables import guest, log_of, open_table, people, play, sitters, sitting, tick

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


def test_thinking_is_foreseen_only_for_a_bot_that_somebody_watches(clock):
    searching, instant = (open_table([guest()], bots=[level]) for level in ("hard", "easy"))
    assert advance.foreseen(sitting(searching)) is None
    for code in (searching, instant):
        play(code, "flip")
    foreseen = advance.foreseen(sitting(searching))
    assert (foreseen.is_instant, advance.foreseen(sitting(instant)).is_instant) == (False, True)
    clock.now = sitting(searching).table.wake_at
    assert foreseen == advance.advance(searching)
    # Another worker may hold the lease.
    assert advance.foreseen(sitting(searching)) is None
    left = open_table([guest()], bots=["hard"])
    play(left, "flip")
    clock.wait(600)
    assert advance.foreseen(sitting(left)) is None


def moves_of_one_tick(clock, code):
    before = sitting(code)
    clock.now = max(clock.now, before.table.wake_at)
    presence.look(code, sitters(code)[0])
    tick(code)
    saved = before.table.moves.filter(index__gte=before.length)
    assert len({move.seq for move in saved}) == 1
    return [move.entry.get("seat") for move in saved.order_by("index")]


@pytest.mark.parametrize(
    ("pace", "bots", "movers"),
    [
        ("instant", ["easy", "medium", "careful"], [1, 2, 3]),
        ("instant", ["easy", "hard", "easy"], [1]),
        ("fast", ["easy", "easy", "easy"], [1]),
    ],
)
def test_bots_that_neither_think_nor_pause_share_an_edit(clock, pace, bots, movers):
    player = guest()
    code = open_table([player], bots=bots)
    acts.act(code, player, "pace", pace)
    play(code, "flip")
    assert moves_of_one_tick(clock, code) == movers


def test_a_run_of_bots_is_short_and_a_rush_still_ends_with_its_round(clock, monkeypatch):
    monkeypatch.setattr(advance, "LONGEST_RUN", 3)
    player = guest()
    code = open_table([player], bots=["careful"] * 5, options={})
    acts.act(code, player, "pace", "normal")
    play(code, "stop")
    acts.act(code, player, "rush")
    assert moves_of_one_tick(clock, code) == [1, 2, 3]
    while sitting(code).due_seats:
        assert None not in moves_of_one_tick(clock, code)
    assert sitting(code).table.round == 1


def test_a_run_of_bots_ends_with_the_next_deal(clock, monkeypatch):
    monkeypatch.setattr(advance, "LONGEST_RUN", 1000)
    code = open_table([guest()], bots=["easy", "easy"], options={})
    play(code, "stop")
    movers = moves_of_one_tick(clock, code)
    assert (movers.index(None), sitting(code).due_seats[0].index) == (len(movers) - 1, 1)


def test_bots_and_people_move_in_one_group_and_a_stale_answer_is_dropped():
    players = [guest() for _table in range(3)]
    bots, stale, own = (open_table([player], bots=["easy"]) for player in players)
    for code in (bots, stale):
        play(code, "flip")
    movers = {code: advance.Answer(advance.foreseen(sitting(code))) for code in (bots, stale)}
    tick(stale)
    movers[own] = Asked(own, players[2], sitting(own).table.seq, "flip", timezone.now())
    assert len(move_together(movers)) == 3
    assert [[entry["seat"] for entry in log_of(code)[1:]] for code in (bots, stale, own)] == [
        [0, 1],
        [0, 1],
        [0],
    ]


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
