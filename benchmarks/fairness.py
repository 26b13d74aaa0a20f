"""Ordinary players alone, and then beside each greedy client, on one site with its default limits.

A client is measured from its first request, while it still has its whole allowance.
"""

import argparse
import asyncio
import contextlib
import gc
import itertools
import json
import statistics
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import httpx

from benchmarks.greedy_clients import CLIENTS, PROFILES, Greedy, chess_record
from benchmarks.sign_ups import megabytes_now
from tests.harness.players import LOST, Party, Player, bearer, headers_of
from tests.harness.site import DEFAULT_LIMITS, ROOT, Site

MOVE_SECONDS, PAGE_SECONDS, SLOWDOWN, MEGABYTES = 0.1, 0.5, 3, 600
TABLES, VISITORS = 12, 30
BETWEEN_MOVES, BETWEEN_PAGES, BETWEEN_ERRANDS = 0.6, 0.25, 0.2
PAGES = ("/", "/ladder/kon/", "/", "/players/player1/", "/rules/kon/", "/my-games/")
THOUGHTS = ("hard chess bot", "chess hint", "easy chess bot")
ERRANDS = ("winnable deal", "single game's file", "short review")
SEEDING = f"""
from benchmarks import seeding
seeding.stored_games(1000, {PROFILES})
seeding.live_tables({TABLES})
seeding.sessions({VISITORS})
seeding.longest_solitaire()
"""


class Ordinary:
    """Tables of four people who share an address, and visitors from addresses of their own."""

    def __init__(self, site: Site, http: httpx.AsyncClient, sessions: Sequence[str]) -> None:
        self.site, self.http, self.rng = site, http, Random(1)
        self.visitors = itertools.cycle(
            headers_of(session) | {"Origin": site.url, "X-Forwarded-For": f"192.0.2.{number}"}
            for number, session in enumerate(sessions, 1)
        )
        self.pages = itertools.cycle(PAGES)
        self.parties: list[Party] = []
        self.times: defaultdict[str, list[float]] = defaultdict(list)
        self.failures: Counter[str] = Counter()

    async def sit(self, code: str, tokens: Sequence[str]) -> None:
        party, address = Party(self.site.url, code, []), {"X-Forwarded-For": "192.0.2.200"}
        party.players = [Player(self.site.url, code, bearer(token) | address) for token in tokens]
        await party.online()
        self.parties.append(party)

    async def live(self, seconds: float) -> None:
        """What has begun is waited for, so that a slow answer is never left out."""
        self.times, self.failures = defaultdict(list), Counter()
        end = time.monotonic() + seconds

        async def repeat(pause: float, *deeds: Callable[[], Awaitable[None]]) -> None:
            for deed in itertools.cycle(deeds):
                await asyncio.sleep(pause * self.rng.uniform(0.2, 1.8))
                if time.monotonic() > end:
                    return
                try:
                    await deed()
                except (*LOST, httpx.HTTPError) as error:
                    self.failures[repr(error)[:90]] += 1

        await asyncio.gather(
            *(repeat(BETWEEN_MOVES, partial(self.move, party)) for party in self.parties),
            repeat(BETWEEN_PAGES, self.browse),
            repeat(BETWEEN_ERRANDS, *self.errands()),
        )

    def errands(self) -> list[Callable[[], Awaitable[None]]]:
        """One after another, so that they never wait for each other."""
        hard, easy = partial(self.play_bot, "hard"), partial(self.play_bot, "easy")
        return [hard, easy, self.open_file, hard, self.deal, easy, self.review]

    async def move(self, party: Party) -> None:
        if party.playing:
            self.times["move"].append(await party.move())

    async def browse(self) -> None:
        with self._timed("page"):
            (await self.http.get(next(self.pages), headers=next(self.visitors))).raise_for_status()

    async def play_bot(self, level: str) -> None:
        """Always the same first move, so that the bot's work is much the same each time."""
        visitor = next(self.visitors)
        order = {"game": "chess", "seats": 2, "bots": [level]}
        code = (await self._post(visitor, "/api/v1/tables", **order))["id"]
        player = Player(self.site.url, code, visitor)
        try:
            await player.until(lambda: player.table.get("legal"))
            seq = player.table["seq"]
            with self._timed(f"{level} chess bot"):
                await player.ask(type="move", seq=seq, move=min(player.table["legal"]))
                await player.until(lambda: player.table["seq"] > seq and player.table["legal"])
            if level == "hard":
                with self._timed("chess hint"):
                    await self._post(visitor, f"/api/v1/tables/{code}/hint")
        finally:
            player.leave()

    async def deal(self) -> None:
        visitor = next(self.visitors)
        order = {"game": "klondike", "seats": 1, "options": {"winnable": True}}
        with self._timed("winnable deal"):
            code = (await self._post(visitor, "/api/v1/tables", **order))["id"]
            player = Player(self.site.url, code, visitor)
            try:
                await player.until(lambda: player.table.get("legal"))
            finally:
                player.leave()

    async def open_file(self) -> None:
        with self._timed("single game's file"):
            form = {"text": "1. e4 e5 2. Nf3 Nc6 *"}
            (
                await self.http.post("/open/", data=form, headers=next(self.visitors))
            ).raise_for_status()

    async def review(self) -> None:
        ask = partial(self._post, next(self.visitors), "/review/", record=chess_record(4, self.rng))
        with self._timed("short review"):
            async with asyncio.timeout(30):
                while not (await ask(seat=0))["ready"]:  # noqa: ASYNC110
                    await asyncio.sleep(0.25)

    async def _post(self, visitor: dict[str, str], path: str, **body: Any) -> Any:
        return (await self.http.post(path, json=body, headers=visitor)).raise_for_status().json()

    @contextlib.contextmanager
    def _timed(self, name: str) -> Iterator[None]:
        started = time.perf_counter()
        yield
        self.times[name].append(time.perf_counter() - started)


def report(people: Ordinary, alone: dict[str, list[float]], megabytes: float) -> int:
    """Print each figure beside its target, and return the number that miss theirs."""
    times, verdicts = people.times, []

    def line(name: str, figure: str, target: str, is_met: bool) -> None:
        verdicts.append(is_met)
        print(f"  {name:<20}{figure:<44}{target:<30}{'ok' if is_met else 'MISSED'}")

    for name, most in (("move", MOVE_SECONDS), ("page", PAGE_SECONDS)):
        seconds = sorted(times[name]) or [float("inf")]
        p99, median = seconds[int(0.99 * len(seconds))], statistics.median(seconds)
        figure = f"p99 {1000 * p99:.0f} ms, median {1000 * median:.0f}, n={len(times[name])}"
        line(name, figure, f"p99 under {1000 * most:.0f} ms", p99 < most)
    for name in (*THOUGHTS, *ERRANDS):
        mean, usual = (statistics.fmean(run[name] or [float("nan")]) for run in (times, alone))
        figure = f"mean {1000 * mean:.0f} ms, {mean / usual:.1f} times, n={len(times[name])}"
        if name in THOUGHTS:
            line(name, figure, f"within {SLOWDOWN} times", mean <= SLOWDOWN * usual)
        else:
            print(f"  {name:<20}{figure}")
    line("memory", f"{megabytes:.0f} MB", f"under {MEGABYTES} MB", megabytes < MEGABYTES)
    line("failures", str(dict(people.failures) or "none"), "none", not people.failures)
    return verdicts.count(False)


async def measure(people: Ordinary, seconds: float) -> float:
    """Let the people play, and return the most memory that the site held."""
    living, megabytes = asyncio.create_task(people.live(seconds)), 0.0
    while not (await asyncio.wait([living], timeout=0.5))[0]:
        megabytes = max(megabytes, await asyncio.to_thread(megabytes_now, people.site))
    living.result()
    return megabytes


async def run(site: Site, seeded: list[str], clients: Sequence[str], seconds: float) -> None:
    tables, sessions, long_game = seeded
    async with httpx.AsyncClient(base_url=site.url, timeout=60, trust_env=False) as http:
        people = Ordinary(site, http, json.loads(sessions))
        for code, tokens in json.loads(tables):
            await people.sit(code, tokens)
        # The first of each compiles its templates, or starts a process of the pool.
        for deed in (*[people.browse] * len(PAGES), *people.errands()):
            await deed()
        gc.freeze()
        print("Alone", flush=True)
        megabytes = await measure(people, seconds)
        alone = people.times
        missed = report(people, alone, megabytes)
        for number, name in enumerate(clients, 1):
            print(f"{name}: {getattr(Greedy, name).__doc__}", flush=True)
            given = map(str, (name, seconds, site.port, f"198.51.100.{number}", long_game))
            greedy = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "benchmarks.greedy_clients", *given),
                cwd=ROOT,
                stdout=asyncio.subprocess.PIPE,
            )
            assert greedy.stdout
            await greedy.stdout.readline()
            missed += report(people, alone, await measure(people, seconds))
            print(f"  The client got {(await greedy.communicate())[0].decode().strip()}")
            if greedy.returncode:
                raise RuntimeError("The greedy client broke, so the run does not count.")
        for party in people.parties:
            party.leave()
    print(f"{missed} figures missed their targets.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=CLIENTS, default=CLIENTS)
    parser.add_argument("--seconds", type=float, default=18, help="beside each client")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        with Site(Path(folder), 1, KON_PROXIES="1", **DEFAULT_LIMITS) as site:
            seeded = site.python(SEEDING).splitlines()
            asyncio.run(run(site, seeded, given.only, given.seconds))
        log = site.log.read_text()
    print(f"The site logged {log.count('Traceback')} tracebacks.")
    if "Traceback" in log:
        print(log[log.index("Traceback") :][:4000])


if __name__ == "__main__":
    main()
