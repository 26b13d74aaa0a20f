"""Several workers on real PostgreSQL and Redis, which these tests kill."""

import asyncio
import contextlib
import time

import httpx
import psycopg
import pytest

from benchmarks import load
from tests.harness.players import Player, bearer
from tests.harness.site import Site, wait_until
from tests.operations.programs import backed_up_during_play, call, new_table, party_across


async def chat_crosses(party):
    """Chat has no catching up, so it arrives only if the channel layer works."""
    speaker, listener = party.players
    listener.others.clear()
    await speaker.ask(type="chat", phrase="hello")
    with contextlib.suppress(TimeoutError):
        await listener.until(lambda: listener.others, 2)
    return bool(listener.others)


async def test_tables_catch_up_while_redis_is_away_and_the_layer_comes_back(workers, redis):
    party, _code, _tokens = await party_across(workers)
    length = party.players[0].table["length"]
    redis.kill()
    away, moves = asyncio.create_task(asyncio.sleep(10)), 0
    while not away.done():
        await party.move()
        moves += 1
    assert (await asyncio.to_thread(httpx.get, f"{workers[0].url}/readyz")).json() == {
        "database": True,
        "redis": False,
    }
    redis.start()
    assert any([await chat_crosses(party) for _ in range(4)])
    assert party.players[1].table["length"] >= length + moves
    assert [player.connections for player in party.players] == [1, 1]
    party.leave()


async def test_a_socket_idle_past_every_timeout_still_gets_the_next_broadcast(workers):
    party, _code, _tokens = await party_across(workers)
    # The longest is the 5 s on Redis's reads; groups and sockets are set never to expire.
    await asyncio.sleep(7)
    assert await chat_crosses(party)
    await party.move()
    party.leave()


async def test_while_postgresql_restarts_a_move_gets_an_error_to_retry_and_counts_once(
    workers, postgres
):
    party, code, tokens = await party_across(workers)
    mover, seq = party.players[0], party.players[0].table["seq"]
    postgres.kill()
    assert (await mover.ask(type="move", seq=seq, move="flip"))["error"] == "unavailable"
    refused = await asyncio.to_thread(
        call, workers[1], f"/tables/{code}/moves", tokens[0], seq=seq, move="flip"
    )
    assert (refused.status_code, refused.json()["error"], refused.headers["Retry-After"]) == (
        503,
        "unavailable",
        "1",
    )
    await asyncio.to_thread(postgres.start)
    for _ in range(30):
        if (answer := await mover.ask(type="move", seq=seq, move="flip"))["type"] == "ack":
            break
        await asyncio.sleep(0.5)
    await party.players[1].sees(answer["seq"])
    assert [len(tower) for tower in party.players[1].table["view"]["towers"]] == [1, 0]
    assert all(worker.process.poll() is None for worker in workers)
    party.leave()


async def test_another_worker_takes_over_the_bots_and_clocks_of_one_that_dies(workers):
    doomed, survivor = workers
    against_bot, tokens = new_table(doomed, 1, game="chess", seats=2, bots=["hard"], options={})
    on_clock, sitters = new_table(doomed, turn_seconds=2)
    # No clock runs until a player has made a first move.
    for token in sitters:
        table = call(doomed, f"/tables/{on_clock}/join", token).json()
        moved = call(doomed, f"/tables/{on_clock}/moves", token, seq=table["seq"], move="flip")
    length = moved.raise_for_status().json()["length"]
    watchers = [
        Player(survivor.url, against_bot, bearer(tokens[0])),
        Player(survivor.url, on_clock, {}),
    ]
    await watchers[0].online()
    call(
        doomed, f"/tables/{against_bot}/moves", tokens[0], seq=watchers[0].table["seq"], move="a2a3"
    ).raise_for_status()
    await asyncio.sleep(0.1)
    doomed.kill()
    await watchers[0].until(lambda: watchers[0].table["length"] == 2)
    await watchers[1].until(lambda: watchers[1].table.get("length", 0) >= length + 4)
    for watcher in watchers:
        watcher.leave()
    doomed.start()


async def test_a_backup_taken_during_play_restores_to_logs_that_pass_the_referee(
    workers, postgres, tmp_path
):
    file, code, _tokens, seq = await backed_up_during_play(workers, tmp_path)
    with pytest.raises(RuntimeError, match="Stop it first"):
        await asyncio.to_thread(workers[0].manage, "restore", "--replace", file)
    with pytest.raises(RuntimeError, match="backup of PostgreSQL"):
        Site(tmp_path / "sqlite").manage("restore", file)
    restored = postgres.create("restored")
    site = Site(tmp_path, DATABASE_URL=restored)
    site.manage("restore", file)
    assert (tmp_path / "secret-key").read_text() == (workers[0].folder / "secret-key").read_text()
    with psycopg.connect(restored) as connection:
        stored = connection.execute("SELECT seq FROM games_table WHERE code = %s", [code])
        assert stored.fetchone()[0] >= seq
        connection.execute("ALTER TABLE games_move DISABLE TRIGGER USER")
        connection.execute("DELETE FROM games_move WHERE id = (SELECT max(id) FROM games_move)")
    with pytest.raises(RuntimeError, match="1 of"):
        site.manage("verify_logs")
    assert "before-restore" in site.manage("restore", "--replace", file)
    assert "logs pass the referee" in site.manage("verify_logs")


async def test_a_crowd_of_clients_comes_back_after_a_restart(postgres, redis, tmp_path):
    database = postgres.migrate(postgres.create("crowd"))
    with Site(tmp_path, 2, DATABASE_URL=database, REDIS_URL=redis.url) as site:
        await load.restart(site, clients=120)
    assert "Traceback" not in site.log.read_text()


def test_limits_count_the_real_client_across_workers_whatever_it_forges(postgres, redis, tmp_path):
    settings = {
        "DATABASE_URL": postgres.migrate(postgres.create("limits")),
        "REDIS_URL": redis.url,
        "KON_PROXIES": "1",
        "KON_RATE_LIMITS": "on",
    }
    with (
        Site(tmp_path, **settings) as first,
        Site(tmp_path, **settings) as second,
        httpx.Client() as http,
    ):

        def guest_from(site, forged, real):
            return http.post(
                f"{site.url}/api/v1/guests", headers={"X-Forwarded-For": f"{forged}, {real}"}
            ).status_code

        # The count starts afresh every hour, which must not fall inside this test.
        wait_until(lambda: time.time() % 3600 < 3540, 70, "a fresh window")
        first.python("from core import limits; limits.spend('guests', '203.0.113.7', 1980)")
        statuses = [
            guest_from((first, second)[n % 2], f"192.0.2.{n}", "203.0.113.7") for n in range(22)
        ]
        assert statuses == [201] * 20 + [429] * 2
        assert guest_from(first, "203.0.113.7", "203.0.113.8") == 201


def test_moving_from_sqlite_to_postgresql_keeps_everything(postgres, tmp_path):
    old, new = Site(tmp_path), Site(tmp_path, DATABASE_URL=postgres.create("moved"))
    old.spare_migrating()
    old.manage("demo", "--games=3")
    old.python("from django.core.mail import send_mail; send_mail('', '', None, ['a@b.example'])")
    old.manage("backup", str(tmp_path / "moving.zip"))
    new.manage("restore", str(tmp_path / "moving.zip"))
    everything = (
        "import json; from django.apps import apps; "
        "print(json.dumps([list(m._base_manager.order_by('pk').values()) "
        "for m in apps.get_models(include_auto_created=True)], default=str, sort_keys=True))"
    )
    assert new.python(everything) == old.python(everything)
    assert "from 3 games" in (rebuilt := new.manage("rebuild_ladder"))
    assert "; 0 rows differed" in rebuilt
    new.python("from accounts.models import User; User.objects.create_guest()")
    with pytest.raises(RuntimeError, match="already has players"):
        new.manage("import_sqlite", str(tmp_path / "kon.sqlite3"))
