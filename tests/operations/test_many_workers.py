"""Several workers on real PostgreSQL and Redis, which these tests kill."""

import asyncio
import contextlib
import subprocess
import time

import httpx
import psycopg
import pytest

from benchmarks import load
from tests.harness.players import Player, bearer
from tests.harness.servers import postgres_program
from tests.harness.site import Site, wait_until
from tests.operations.programs import call, new_table, party_across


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
    party, _code, _tokens = await party_across(workers)
    dump = str(tmp_path / "kon.dump")
    backup = asyncio.create_task(
        asyncio.to_thread(
            subprocess.check_call, [postgres_program("pg_dump"), "-Fc", "-f", dump, postgres.url]
        )
    )
    while not backup.done() and party.playing:
        await party.move()
    await backup
    party.leave()
    restored = postgres.create("restored")
    await asyncio.to_thread(
        subprocess.check_call, [postgres_program("pg_restore"), "--no-owner", "-d", restored, dump]
    )
    site = Site(tmp_path, DATABASE_URL=restored)
    assert "logs pass the referee" in site.manage("verify_logs")
    with psycopg.connect(restored) as connection:
        connection.execute("ALTER TABLE games_move DISABLE TRIGGER USER")
        connection.execute("DELETE FROM games_move WHERE id = (SELECT max(id) FROM games_move)")
    with pytest.raises(RuntimeError, match="1 of"):
        site.manage("verify_logs")


async def test_a_thousand_clients_come_back_after_a_restart(postgres, redis, tmp_path):
    with Site(tmp_path, 2, DATABASE_URL=postgres.create("crowd"), REDIS_URL=redis.url) as site:
        await load.restart(site)
    assert "Traceback" not in site.log.read_text()


def test_limits_count_the_real_client_across_workers_whatever_it_forges(postgres, redis, tmp_path):
    settings = {
        "DATABASE_URL": postgres.create("limits"),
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

        # The count starts afresh every ten minutes, which must not fall inside this test.
        wait_until(lambda: time.time() % 600 < 570, 40, "a fresh window")
        statuses = [
            guest_from((first, second)[n % 2], f"192.0.2.{n}", "203.0.113.7") for n in range(202)
        ]
        assert statuses == [201] * 200 + [429] * 2
        assert guest_from(first, "203.0.113.7", "203.0.113.8") == 201


def test_moving_from_sqlite_to_postgresql_keeps_everything(postgres, tmp_path):
    old, new = Site(tmp_path), Site(tmp_path, DATABASE_URL=postgres.create("moved"))
    old.manage("demo", "--games=3")
    old.python("from django.core.mail import send_mail; send_mail('', '', None, ['a@b.example'])")
    new.manage("import_sqlite", str(tmp_path / "kon.sqlite3"))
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


async def test_behind_a_tls_proxy_links_sockets_logs_and_metrics_of_all_workers_are_right(
    postgres, redis, tmp_path
):
    public = {"KON_URL": "https://kon.example", "KON_PROXIES": "1", "KON_METRICS_TOKEN": "m"}
    proxied = {"X-Forwarded-Proto": "https", "X-Forwarded-For": "203.0.113.7"}
    with Site(
        tmp_path, 2, DATABASE_URL=postgres.create("public"), REDIS_URL=redis.url, **public
    ) as site:
        async with httpx.AsyncClient(base_url=site.url, timeout=60) as http:
            assert (await http.get("/")).status_code == 301
            token = (await http.post("/api/v1/guests", headers=proxied)).json()["token"]
            order = {"game": "kon", "seats": 2, "bots": ["easy"]}
            code = (
                await http.post("/api/v1/tables", json=order, headers=proxied | bearer(token))
            ).json()["id"]
            players = [
                Player(site.url, code, proxied | {"Origin": "https://kon.example"})
                for _ in range(8)
            ]
            for player in players:
                await player.online()
            metrics = (await http.get("/metrics", headers=bearer("m"))).text
        for player in players:
            player.leave()
    assert players[0].table["url"] == f"https://kon.example/t/{code}/"
    assert "kon_sockets_opened_total 8.0" in metrics
    assert '"logger": "kon.supervisor"' in site.log.read_text()
