"""Pairing the largest field, and an evening on two workers of which one is killed."""

import argparse
import asyncio
import contextlib
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from random import Random
from typing import Any

import httpx
import orjson
from websockets.asyncio.client import connect

from games.engine.game import places_by
from tests.harness import servers
from tests.harness.players import LOST, Player, bearer
from tests.harness.site import Site
from tournaments import scoring
from tournaments.pairing import players, swiss
from tournaments.scoring import Outcome

Json = dict[str, Any]
TOKENS = """
import secrets
from accounts.models import Token, User
print(Token.issue(User.objects.create_user("host" + secrets.token_hex(4))))
for _guest in range({count}):
    print(Token.issue(User.objects.create_guest()))
"""


def simulate(count: int, largest: int, rounds: int, seed: int) -> tuple[list[Outcome], float]:
    """Rounds in which the stronger usually win, and the seconds of the slowest pairing."""
    rng, outcomes, slowest = Random(seed), list[Outcome](), 0.0
    for number in range(1, rounds + 1):
        field = [players.Player.of(line) for line in scoring.standings(range(count), outcomes)]
        started = time.perf_counter()
        tables = swiss.pair(field, largest, rounds - number + 1, f"{seed}:{number}")
        slowest = max(slowest, time.perf_counter() - started)
        for table in tables:
            merits = [round(rng.gauss(4 * player / count, 2)) for player in table]
            outcomes.append(Outcome(number, table, places_by(merits)))
    return outcomes, slowest


def measure_pairing(count: int, rounds: int) -> None:
    for largest in (2, 4, 6):
        outcomes, slowest = simulate(count, largest, rounds, 0)
        met = Counter(pair for o in outcomes for pair in combinations(sorted(o.players), 2))
        print(
            f"{count} players, {rounds} rounds, tables of {largest}: the slowest pairing took "
            f"{slowest:.2f} s; {met.total() - len(met)} of {met.total()} meetings were repeats"
        )


class Evening:
    """Each player holds a page's socket, goes to the table when called, and plays Kon there."""

    def __init__(self, workers: Sequence[Site], think: float) -> None:
        self.workers, self.alive, self.think = workers, list(workers), think
        self.delays: list[float] = []
        self.shown: Json = {"round": 0, "status": "waiting", "games": []}

    def worker_of(self, number: int) -> Site:
        return self.alive[number % len(self.alive)]

    async def run(self, count: int, rounds: int, seconds: float) -> Json:
        """The first worker is killed as the second round is being seated."""
        host, *tokens = self.workers[0].python(TOKENS.format(count=count)).split()
        terms = {"name": "Evening", "game": "kon", "seats": 4, "rounds": rounds, "break_seconds": 2}
        terms |= {"options": {"chips": 2, "ante_every": 1}}
        url = f"{self.workers[1].url}/api/v1/tournaments"
        async with httpx.AsyncClient(headers=bearer(host), timeout=60, trust_env=False) as http:
            self.code = (await http.post(url, json=terms)).raise_for_status().json()["id"]
            url += f"/{self.code}"
            for token in tokens:
                (await http.post(f"{url}/join", headers=bearer(token))).raise_for_status()
            async with asyncio.timeout(seconds), asyncio.TaskGroup() as group:
                tasks = [group.create_task(self.attend(*seat)) for seat in enumerate(tokens)]
                (await http.post(f"{url}/start")).raise_for_status()
                while self.shown["status"] != "finished":
                    if self.shown["round"] > 1 and len(self.alive) > 1:
                        self.alive.pop(0).kill()
                    await asyncio.sleep(0.02)
                for task in tasks:
                    task.cancel()
            return dict((await http.get(url)).json())

    async def attend(self, number: int, token: str) -> None:
        games: dict[str, asyncio.Task[None]] = {}
        async with asyncio.TaskGroup() as group:
            while True:
                address = f"ws://127.0.0.1:{self.worker_of(number).port}/ws/page/"
                with contextlib.suppress(*LOST):
                    async with connect(
                        address, additional_headers=bearer(token), proxy=None
                    ) as line:
                        # A fifth have the standings open at any time.
                        if number % 5 == 0:
                            topic = {"type": "subscribe", "topic": f"tournament:{self.code}"}
                            await line.send(orjson.dumps(topic).decode())
                        async for text in line:
                            code = self.hear(orjson.loads(text))
                            if code and code not in games:
                                games[code] = group.create_task(self.play(number, token, code))
                await asyncio.sleep(0.5)

    def hear(self, frame: Json) -> str:
        """The table to which the frame calls, if it does."""
        if frame["type"] == "topic":
            self.shown = frame["data"]
        is_call = frame["type"] == "state" and frame["name"] == "tournament" and frame["data"]
        return str(frame["data"]["table"].split("/")[2]) if is_call else ""

    async def play(self, number: int, token: str, code: str) -> None:
        rng, site = Random(token + code), self.worker_of(number)
        seat = Player(site.url, code, bearer(token))
        try:
            while seat.table.get("status", "playing") == "playing":
                seat.changed.clear()
                if site not in self.alive:
                    seat.leave()
                    site = self.worker_of(number)
                    seat = Player(site.url, code, bearer(token))
                elif seat.line and seat.table["legal"]:
                    await asyncio.sleep(rng.uniform(0, 2 * self.think))
                    await self.move(seat)
                else:
                    with contextlib.suppress(TimeoutError):
                        await asyncio.wait_for(seat.changed.wait(), 1)
        finally:
            seat.leave()

    async def move(self, seat: Player) -> None:
        table, started = seat.table, time.perf_counter()
        move = "flip" if table["view"]["sums"][table["seat"]] < 14 else "stop"
        with contextlib.suppress(*LOST):
            await seat.ask(type="move", seq=table["seq"], move=move)
            self.delays.append(time.perf_counter() - started)
            await seat.until(lambda: seat.table is not table, 1)


def faults_of(shown: Json, count: int, rounds: int) -> list[str]:
    seats = Counter((game["round"], p) for game in shown["games"] for p in game["players"])
    points = sum(line["points"] for line in shown["standings"])
    checks = {
        "it did not play all its rounds": (shown["status"], shown["round"]) == ("finished", rounds),
        "somebody missed a round, or sat twice": list(seats.values()) == [1] * count * rounds,
        "a game was not finished": {game["status"] for game in shown["games"]} == {"finished"},
        "the points do not add up": abs(points - count * rounds / 2) < count / 100,
    }
    return [fault for fault, is_well in checks.items() if not is_well]


def measure_evening(count: int, rounds: int, think: float) -> None:
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        shared = {
            "DATABASE_URL": stack.enter_context(servers.Postgres()).url,
            "REDIS_URL": stack.enter_context(servers.Redis()).url,
        }
        workers = [stack.enter_context(Site(folder, 1, **shared)) for _worker in range(2)]
        evening, started = Evening(workers, think), time.perf_counter()
        shown = asyncio.run(evening.run(count, rounds, seconds=230))
        cuts = statistics.quantiles(evening.delays, n=100)
        print(
            f"{count} players, {len(shown['games'])} games and {len(evening.delays)} moves in "
            f"{time.perf_counter() - started:.0f} s, through a killed worker; a move was answered "
            f"in {cuts[49] * 1000:.0f} ms, and 99% in {cuts[98] * 1000:.0f} ms"
        )
        faults = faults_of(shown, count, rounds)
        faults += [log for worker in workers if "Traceback" in (log := worker.log.read_text())]
        if faults:
            raise SystemExit("\n".join(faults))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--paired", type=int, default=512)
    parser.add_argument("--paired-rounds", type=int, default=15)
    parser.add_argument("--players", type=int, default=200, help="0 leaves the evening out")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--think", type=float, default=0.4, help="seconds for a move, on average")
    asked = parser.parse_args()
    measure_pairing(asked.paired, asked.paired_rounds)
    if asked.players:
        measure_evening(asked.players, asked.rounds, asked.think)


if __name__ == "__main__":
    main()
