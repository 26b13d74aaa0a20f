"""The load of a real site: games between people and against bots, solitaires, spectators, idle
pages, sign-ins and reviews, all at once. It stops by itself.
"""

import argparse
import asyncio
import contextlib
import gc
import json
import statistics
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

import httpx

from benchmarks.crowd import BATCH, BOT, MOVE, PAGE, REVIEW, SIGN_IN, Crowd
from benchmarks.idle_pages import seconds_used
from benchmarks.sign_ups import family, megabytes_now
from tests.harness.servers import Postgres, Redis
from tests.harness.site import Site

HOLDS = {MOVE: 0.25, BATCH: 1, PAGE: 1, BOT: 5}
"""A set-up holds a crowd if nothing fails and 99% of each of these take at most so many seconds."""
ARRIVALS_A_SECOND = 25
SETTLING_SECONDS = 10
FINISHED_GAMES = """
from tests.tables import guest, open_table, person, play_to_the_end
person("visitor")
for seed, (game, seats) in enumerate([("kon", 4), ("chess", 2), ("kon", 2), ("draughts", 2)] * 2):
    code = open_table([guest() for _seat in range(seats)], game, seed=str(seed))
    play_to_the_end(code, seed)
    print(code)
"""
"""Something to review until the crowd's own games end."""


def p99(seconds: Sequence[float]) -> float:
    return sorted(seconds)[int(0.99 * len(seconds))]


def describe(times: Mapping[str, Sequence[float]]) -> str:
    return "; ".join(
        f"{name} {1000 * statistics.median(times[name]):.0f} ms "
        f"(p99 {1000 * p99(times[name]):.0f}, n={len(times[name])})"
        for name in (MOVE, BOT, BATCH, PAGE, SIGN_IN, REVIEW)
        if times.get(name)
    )


def processor_seconds(site: Site) -> float:
    total = 0.0
    for pid in family(site.process.pid):
        with contextlib.suppress(OSError):
            total += seconds_used(pid)
    return total


async def watch(site: Site, crowd: Crowd, minutes: int) -> None:
    """Print each minute, and then the whole run."""
    whole: dict[str, list[float]] = {}
    crowd.times.clear()
    for minute in range(1, minutes + 1):
        before, own = processor_seconds(site), time.process_time()
        await asyncio.sleep(60)
        print(
            f"  minute {minute}: {describe(crowd.times)}; the site holds "
            f"{megabytes_now(site):.0f} MB and takes {(processor_seconds(site) - before) / 60:.2f} "
            f"cores, the crowd {(time.process_time() - own) / 60:.2f}",
            flush=True,
        )
        for name, seconds in crowd.times.items():
            whole.setdefault(name, []).extend(seconds)
        crowd.times.clear()
    slow = [name for name, most in HOLDS.items() if not whole.get(name) or p99(whole[name]) > most]
    print(f"  in all: {describe(whole)}")
    print(
        f"  {crowd.games_ended} games ended; failures: {dict(crowd.failures) or 'none'}; "
        f"too slow: {', '.join(slow) or 'nothing'}"
    )


async def run(site: Site, visitors: int, minutes: int) -> None:
    sessions = json.loads(
        site.python(f"from benchmarks import seeding; seeding.sessions({visitors})")
    )
    finished = site.python(FINISHED_GAMES).split()
    limits = httpx.Limits(max_connections=None, max_keepalive_connections=10)
    async with httpx.AsyncClient(base_url=site.url, timeout=60, limits=limits) as http:
        crowd = Crowd(http, finished)
        try:
            await crowd.arrive(sessions, ARRIVALS_A_SECOND)
            await asyncio.sleep(SETTLING_SECONDS)
            # The driver's own long collections would be counted as the site's delay.
            gc.freeze()
            await watch(site, crowd, minutes)
        finally:
            await crowd.leave()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("database", choices=("sqlite", "postgres"))
    parser.add_argument("visitors", type=int, nargs="+", help="each number gets a fresh site")
    parser.add_argument("--workers", type=int, default=2, help="on PostgreSQL")
    parser.add_argument("--minutes", type=int, default=1, help="20 for the soak")
    given = parser.parse_args()
    for visitors in given.visitors:
        with contextlib.ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            site = Site(folder)
            if given.database == "postgres":
                postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
                site = Site(folder, given.workers, DATABASE_URL=postgres.url, REDIS_URL=redis.url)
            print(f"{given.database}, {visitors} visitors:", flush=True)
            with site:
                asyncio.run(run(site, visitors, given.minutes))
                log = site.log.read_text()
            print(f"  The site logged {log.count('Traceback')} tracebacks.")
            if "Traceback" in log:
                print(log[log.index("Traceback") :][:4000])


if __name__ == "__main__":
    main()
