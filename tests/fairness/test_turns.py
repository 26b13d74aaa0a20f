"""A client is slowed in steps before it is refused."""

import asyncio

import pytest

from background import precedence, turns
from background.turns import Turns
from core.line import NoRoom, Room
from core.work import PLAY, REQUESTS, Bill, Payer
from realtime.play import PlayTurns

GREEDY, NEIGHBOUR, OTHER = (
    Payer("greedy", "home"),
    Payer("neighbour", "home"),
    Payer("other", "far"),
)


async def ask(door, *payers):
    asked = [asyncio.create_task(door.take(payer)) for payer in payers]
    await asyncio.sleep(0)
    return asked


def running(door):
    return sorted(turn.payer.who for turn in door.running)


async def test_a_busy_client_runs_one_piece_at_a_time_and_its_neighbour_does_not_wait():
    door = Turns(REQUESTS, Room(), places=3)
    REQUESTS.charge(GREEDY, 500)
    first, second, _neighbour = await ask(door, GREEDY, GREEDY, NEIGHBOUR)
    assert running(door) == ["greedy", "neighbour"]
    (await first).end()
    assert (await second).payer == GREEDY


async def test_past_the_allowance_a_client_waits_until_it_has_come_back(moment):
    door = Turns(REQUESTS, Room())
    REQUESTS.charge(GREEDY, 1001)
    slowed, _other = await ask(door, GREEDY, OTHER)
    assert running(door) == ["other"]
    moment.seconds += 1
    assert (await slowed).payer == GREEDY


async def test_one_that_would_wait_too_long_is_told_when_to_come_back(monkeypatch):
    door = Turns(REQUESTS, Room())
    REQUESTS.charge(GREEDY, 2000)
    with pytest.raises(NoRoom) as refusal:
        await door.take(GREEDY)
    assert (refusal.value.problem().status, refusal.value.problem().retry_after) == (429, 21)
    monkeypatch.setattr(turns, "LONGEST_PAUSE_SECONDS", 0.05)
    REQUESTS.charge(OTHER, 1001)
    with pytest.raises(NoRoom):
        await door.take(OTHER)
    assert not door.line.waiting


async def test_slow_work_gets_only_so_many_threads():
    door = Turns(REQUESTS, Room(player=2, address=3, everybody=4), places=1)
    asked = await ask(door, *[GREEDY] * 3, *[NEIGHBOUR] * 2, *[OTHER] * 2)
    while door.placed:
        next(iter(door.placed)).step_aside()
    assert running(door) == ["greedy", "greedy", "neighbour", "other"]
    for each in asked:
        each.cancel()
    await asyncio.wait(asked)
    assert not door.line.waiting


async def test_a_request_gives_way_to_people_but_not_to_a_busy_clients_moves():
    door, request = PlayTurns(None), Bill(REQUESTS, NEIGHBOUR)
    PLAY.charge(GREEDY, 500)
    async with door.of(GREEDY):
        request.run(precedence.give_way)
    assert request.gave_way == 0
    async with door.of(OTHER):
        request.run(precedence.give_way)
    assert request.gave_way > 0


async def test_a_busy_clients_play_waits_for_peoples_moves_but_not_for_ever():
    door, played = PlayTurns(None), []
    PLAY.charge(GREEDY, 500)

    async def play(payer):
        async with door.of(payer):
            played.append(payer)

    async with door.of(OTHER):
        await asyncio.gather(play(GREEDY), play(NEIGHBOUR))
    assert played == [NEIGHBOUR, GREEDY]


@pytest.mark.parametrize("is_heavy", [False, True])
def test_a_request_that_has_computed_for_long_goes_on_giving_way(monkeypatch, is_heavy):
    monkeypatch.setattr(precedence, "HEAVY_SECONDS", -1 if is_heavy else 1e9)
    request = Bill(REQUESTS, OTHER)
    request.gave_way = nearly_all = precedence.BUSY_SECONDS - 0.01
    with precedence.live_play():
        request.run(precedence.give_way)
    assert (request.gave_way > nearly_all) is is_heavy


@pytest.mark.parametrize("sql", ["SELECT 1", "BEGIN IMMEDIATE", "UPDATE games_table SET seq = 1"])
def test_only_a_read_gives_way_as_a_write_would_keep_the_lock_from_the_move(sql):
    request = Bill(REQUESTS, OTHER)
    with precedence.live_play():
        assert request.run(lambda: precedence.before_query(str, sql)) == sql
    assert (request.gave_way > 0) is (sql == "SELECT 1")
