"""Scripted players play while private workers, Redis and PostgreSQL are killed or hang.

It exits with status 1 if a move was lost or doubled, a table stuck, a player was charged for a
hang or missed a tournament's round, or the ladder differs.
"""

import argparse
import asyncio
import contextlib
import json
import os
import re
import signal
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from random import Random
from typing import Any

import httpx
import psycopg

from tests.harness.players import LOST, Frame, Player, headers_of
from tests.harness.servers import Postgres, Redis, Server, children_of
from tests.harness.site import Site

CLUBS = 6
CHESS_CLUBS = 4
ENTRANTS, ROUNDS = 8, 3
SHORT_GAME = {"chips": 2, "ante_every": 1}
BANK_SECONDS, INCREMENT_SECONDS, CHESS_PLIES = 20, 1, 40
HANG_SECONDS = 22
KILLS_A_HANG = 10
SETTLING_SECONDS = 180


class Run:
    def __init__(self, site: Site) -> None:
        self.site, self.over = site, False
        self.http = httpx.AsyncClient(base_url=f"{site.url}/api/v1", timeout=15)
        self.sent: defaultdict[tuple[str, int], list[str]] = defaultdict(list)
        self.acknowledged: list[tuple[str, int, int, str]] = []
        self.least_bank = float(BANK_SECONDS)
        self.rounds_played: list[int] = []
        self.last_seen: list[tuple[str, int]] = []

    async def post(self, path: str, headers: dict[str, str], **body: Any) -> Frame:
        return await self.ask("POST", path, headers, body)

    async def ask(
        self, method: str, path: str, headers: dict[str, str], body: Frame | None = None
    ) -> Frame:
        for _attempt in range(200):
            with contextlib.suppress(httpx.TransportError):
                answer = await self.http.request(method, path, json=body, headers=headers)
                if answer.status_code != 503:
                    return dict(answer.raise_for_status().json())
            await asyncio.sleep(0.5)
        raise TimeoutError(path)

    async def club(self, number: int, sessions: list[str]) -> None:
        """The same people play game after game: ranked, or with a bot among them."""
        seating: Frame = (
            {"ranked": True, "seats": 3} if number % 2 else {"bots": ["easy"], "seats": 4}
        )
        order = {"game": "kon", "options": {"chips": 4, "ante_every": 2}, "turn_seconds": 30}
        await self.series(sessions, order | seating)

    async def chess_club(self, sessions: list[str]) -> None:
        """Ranked chess on banks that are shorter than a hang."""
        clock = {"bank_seconds": BANK_SECONDS, "increment_seconds": INCREMENT_SECONDS}
        await self.series(sessions, {"game": "chess", "seats": 2, "ranked": True, **clock})

    async def evenings(self, sessions: list[str]) -> None:
        """Tournaments of Kon, one after another. A create whose answer was lost stays empty."""
        people = [headers_of(key) for key in sessions]
        terms = {"name": "Evening", "game": "kon", "seats": 3, "rounds": ROUNDS, "break_seconds": 2}
        while not self.over:
            made = await self.post("/tournaments", people[0], **terms, options=SHORT_GAME)
            path = f"/tournaments/{made['id']}"
            for headers in people:
                await self.post(f"{path}/join", headers)
            # A start whose answer was lost is refused when it is sent again.
            with contextlib.suppress(httpx.HTTPStatusError):
                await self.post(f"{path}/start", people[0])
            self.rounds_played += await asyncio.gather(*(self.attend(path, h) for h in people))

    async def attend(self, path: str, headers: dict[str, str]) -> int:
        """Play every game to which the tournament calls, and count them."""
        played = set[str]()
        while (shown := await self.ask("GET", path, headers))["status"] != "finished":
            if shown["table"] and shown["table"] not in played:
                played.add(shown["table"])
                await self.play(shown["table"], headers)
            await asyncio.sleep(0.5)
        return len(played)

    async def series(self, sessions: list[str], order: Frame) -> None:
        people = [headers_of(key) for key in sessions]
        while not self.over:
            code = (await self.post("/tables", people[0], **order))["id"]
            for headers in people[1:]:
                await self.post(f"/tables/{code}/join", headers)
            await asyncio.gather(*(self.play(code, headers) for headers in people))

    async def play(self, code: str, headers: dict[str, str]) -> None:
        player, rng = Player(self.site.url, code, headers), Random()
        await player.online(SETTLING_SECONDS)
        while player.table["status"] == "playing":
            await player.until(
                lambda: player.table["legal"] or player.table["status"] != "playing",
                SETTLING_SECONDS,
            )
            table = player.table
            if table["game"] == "chess":
                self.least_bank = min(self.least_bank, *table["clock"]["left"])
            if table["legal"] and table["game"] == "chess" and table["length"] >= CHESS_PLIES:
                await self.resign(player, code, headers)
            elif table["legal"]:
                await asyncio.sleep(0.02 if self.over else 0.1)
                await self.insist(player, code, table, rng.choice(table["legal"]))
        self.last_seen.append((code, player.table["seq"]))
        player.leave()

    async def resign(self, player: Player, code: str, headers: dict[str, str]) -> None:
        # A resignation whose answer was lost is refused when it is sent again.
        with contextlib.suppress(httpx.HTTPStatusError):
            await self.post(f"/tables/{code}/actions", headers, action="resign")
        await player.until(lambda: player.table["status"] != "playing", SETTLING_SECONDS)

    async def insist(self, player: Player, code: str, table: Frame, move: str) -> None:
        """Send the same move with the same `seq` until the server says what became of it."""
        self.sent[code, table["seat"]].append(move)
        answer: Frame = {"error": "unavailable"}
        while answer.get("error") == "unavailable":
            await player.online(SETTLING_SECONDS)
            with contextlib.suppress(*LOST):
                answer = await player.ask(type="move", seq=table["seq"], move=move)
            await asyncio.sleep(0.3 * (answer.get("error") == "unavailable"))
        if answer["type"] == "ack":
            self.acknowledged.append((code, answer["seq"], table["seat"], move))
        await player.until(lambda: player.table["seq"] > table["seq"], SETTLING_SECONDS)

    def faults(self, database: str) -> dict[str, int]:
        with psycopg.connect(database) as connection:
            logged = connection.execute(
                "SELECT code, m.seq, (entry->>'seat')::int, entry->>'move' FROM games_move m "
                "JOIN games_table t ON t.id = table_id WHERE actor = 'person' AND entry ? 'move' "
                "ORDER BY m.id"
            ).fetchall()
            tables = connection.execute(
                "SELECT code, seq, status, counted FROM games_table"
            ).fetchall()
            flags = connection.execute(
                "SELECT 1 FROM games_move "
                "WHERE entry->>'table' IN ('flag', 'timeout', 'abort', 'no_show')"
            ).fetchall()
        unused = {seat: iter(moves) for seat, moves in self.sent.items()}
        seqs = {code: seq for code, seq, _status, _counted in tables}
        return {
            "acknowledged moves lost": len(set(self.acknowledged) - set(logged)),
            # A seat's logged moves must be among those it chose, in order and each once.
            "moves doubled": sum(
                move not in unused[code, seat] for code, _seq, seat, move in logged
            ),
            "tables stuck": sum(
                status == "playing" or not counted for *_, status, counted in tables
            ),
            "players who ran out of time": len(flags),
            "entrants who missed a round": sum(count != ROUNDS for count in self.rounds_played),
            "clients out of step": sum(seqs[code] != seq for code, seq in self.last_seen),
        }


def workers_of(site: Site) -> list[int]:
    started = {int(pid) for pid in re.findall(r"Worker (\d+) started", site.log.read_text())}
    return sorted(started.intersection(children_of(site.process.pid)))


async def kill_at_random(site: Site, servers: dict[str, Server], kills: int) -> Counter[str]:
    rng, done = Random(8), Counter[str]()
    while (killed := done.total() - done["hang"]) < kills:
        await asyncio.sleep(rng.uniform(2, 4))
        victim = ("worker", *servers)[killed % 3]
        if done["hang"] <= killed // KILLS_A_HANG:
            victim = "hang"
            with servers["PostgreSQL"].hanging():
                await asyncio.sleep(HANG_SECONDS)
        elif victim in servers:
            await asyncio.to_thread(servers[victim].kill)
            await asyncio.sleep(rng.uniform(0.2, 1.5))
            await asyncio.to_thread(servers[victim].start)
        elif workers := workers_of(site):
            os.kill(rng.choice(workers), signal.SIGKILL)
        else:
            continue
        done[victim] += 1
    return done


async def main(kills: int) -> bool:
    with tempfile.TemporaryDirectory() as folder, Postgres() as postgres, Redis() as redis:
        with Site(Path(folder), 2, DATABASE_URL=postgres.url, REDIS_URL=redis.url) as site:
            count = 3 * CLUBS + 2 * CHESS_CLUBS
            keys = json.loads(
                site.python(f"from benchmarks import seeding; seeding.sessions({count + ENTRANTS})")
            )
            run = Run(site)
            clubs = asyncio.gather(
                *(run.club(n, keys[3 * n : 3 * n + 3]) for n in range(CLUBS)),
                *(run.chess_club(keys[n : n + 2]) for n in range(3 * CLUBS, count, 2)),
                run.evenings(keys[count:]),
            )
            done = await kill_at_random(site, {"Redis": redis, "PostgreSQL": postgres}, kills)
            during, run.over = len(run.acknowledged), True
            await asyncio.wait_for(clubs, SETTLING_SECONDS * 2)
            await asyncio.sleep(6)
            faults = run.faults(postgres.url)
            verdicts = site.manage("verify_logs") + site.manage("rebuild_ladder")
        log = site.log.read_text()
    print(
        f"Killed: {dict(done)}. Acknowledged: {during} moves meanwhile, {len(run.acknowledged)} "
        "in all."
    )
    print(f"Tournaments finished: {len(run.rounds_played) // ENTRANTS}.")
    print(f"The lowest bank seen: {run.least_bank} s of {BANK_SECONDS}.")
    print(f"{faults}\n{verdicts}Tracebacks logged: {log.count('Traceback')}")
    print(
        "\n".join(
            sorted(
                set(re.findall(r"^[\w.]+(?:Error|Exception|Timeout)\b.{0,80}", log, re.MULTILINE))
            )
        )
    )
    return not any(faults.values()) and "; 0 rows differed" in verdicts


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    sys.exit(0 if asyncio.run(main(parser.parse_args().kills)) else 1)
