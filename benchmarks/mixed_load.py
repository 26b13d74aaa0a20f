"""The load of a real site: games between people and against bots, solitaires, spectators, idle
pages, sign-ins and reviews, all at once. It stops by itself.
"""

import argparse
import asyncio
import contextlib
import gc
import json
import os
import statistics
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import httpx

from background.processes import seconds_used
from benchmarks.against_release import RELEASE, unpack
from benchmarks.crowd import BATCH, BOT, FILES, MOVE, PAGE, REVIEW, SIGN_IN, Crowd
from benchmarks.sign_ups import family, megabytes_now
from tests.harness.servers import Postgres, Redis
from tests.harness.site import ROOT, Site

HOLDS = {MOVE: 0.25, BATCH: 1, PAGE: 1, BOT: 5}
"""A set-up holds a crowd if nothing fails and 99% of each of these take at most so many seconds."""
ARRIVALS_A_SECOND = 15
SETTLING_SECONDS = 10
PROBE_SECONDS = 0.1
REVIEWS_NICENESS = 10
"""From here on a process makes reviews, in this checkout and in the release."""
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
        for name in (MOVE, BOT, BATCH, PAGE, FILES, SIGN_IN, REVIEW)
        if times.get(name)
    )


class Cores(NamedTuple):
    in_all: float
    for_reviews: float


def processor_seconds(site: Site) -> Cores:
    used = {}
    for pid in family(site.process.pid):
        with contextlib.suppress(OSError):
            used[pid] = seconds_used(pid), os.getpriority(os.PRIO_PROCESS, pid) >= REVIEWS_NICENESS
    return Cores(sum(s for s, _nice in used.values()), sum(s for s, nice in used.values() if nice))


def longest_pause(folder: Path, seconds: float) -> float:
    """Of a bare loop that writes to the disk ten times a second: the machine's, not the site's."""
    longest, end = 0.0, time.monotonic() + seconds
    with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
        while (started := time.monotonic()) < end:
            file.write(b".")
            os.fsync(file)
            time.sleep(PROBE_SECONDS)
            longest = max(longest, time.monotonic() - started - PROBE_SECONDS)
    return longest


async def watch(name: str, site: Site, crowd: Crowd, minutes: int) -> Cores:
    """Print each minute and then the whole run, and give the cores that the site took."""
    whole: dict[str, list[float]] = {}
    cores = list[Cores]()
    crowd.times.clear()
    for minute in range(1, minutes + 1):
        before, own = processor_seconds(site), time.process_time()
        pause = await asyncio.to_thread(longest_pause, site.folder, 60)
        spent = zip(processor_seconds(site), before, strict=True)
        cores.append(Cores(*((now - then) / 60 for now, then in spent)))
        print(
            f"{name}, minute {minute}: {describe(crowd.times)}; the site holds "
            f"{megabytes_now(site):.0f} MB ({megabytes_now(site, False):.0f} without Stockfish) "
            f"and takes {cores[-1].in_all:.3f} cores ({cores[-1].for_reviews:.3f} for reviews), "
            f"the crowd {(time.process_time() - own) / 60:.2f}; the slowest move took "
            f"{1000 * max(crowd.times[MOVE], default=0):.0f} ms, and the machine's own longest "
            f"pause {1000 * pause:.0f}",
            flush=True,
        )
        for kind, seconds in crowd.times.items():
            whole.setdefault(kind, []).extend(seconds)
        crowd.times.clear()
    slow = [kind for kind, most in HOLDS.items() if not whole.get(kind) or p99(whole[kind]) > most]
    print(
        f"{name}, in all: {describe(whole)}; the slowest move {1000 * max(whole[MOVE]):.0f} ms\n"
        f"  {crowd.games_ended} games ended; failures: {dict(crowd.failures) or 'none'}; "
        f"too slow: {', '.join(slow) or 'nothing'}"
    )
    return Cores(*map(statistics.mean, zip(*cores, strict=True)))


async def visit(
    name: str, site: Site, sessions: list[str], finished: list[str], minutes: int
) -> Cores:
    limits = httpx.Limits(max_connections=None, max_keepalive_connections=10)
    async with httpx.AsyncClient(
        base_url=site.url, timeout=60, limits=limits, follow_redirects=True
    ) as http:
        crowd = Crowd(http, finished, site.source)
        try:
            await crowd.arrive(sessions, ARRIVALS_A_SECOND)
            await asyncio.sleep(SETTLING_SECONDS)
            # The driver's own long collections would be counted as the site's delay.
            gc.freeze()
            return await watch(name, site, crowd, minutes)
        finally:
            await crowd.leave()


async def run(sites: Mapping[str, Site], visitors: int, minutes: int) -> None:
    seeding = f"from benchmarks import seeding; seeding.sessions({visitors})"
    visits = [
        visit(
            name,
            site,
            json.loads(site.python(seeding)),
            site.python(FINISHED_GAMES).split(),
            minutes,
        )
        for name, site in sites.items()
    ]
    now, *released = await asyncio.gather(*visits)
    for then in released:
        rest = (now.in_all - now.for_reviews) / (then.in_all - then.for_reviews)
        print(
            f"Processor time, now / released: {now.in_all / then.in_all:.2f}×, "
            f"and {rest:.2f}× without reviews"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("database", choices=("sqlite", "postgres"))
    parser.add_argument("visitors", type=int, nargs="+", help="each number gets fresh sites")
    parser.add_argument(
        "--sites",
        nargs="+",
        choices=("now", "released"),
        default=["now"],
        help=f"this checkout, {RELEASE}, or both side by side, each with a crowd of its own",
    )
    parser.add_argument("--workers", type=int, default=2, help="on PostgreSQL")
    parser.add_argument("--minutes", type=int, default=1, help="20 for the soak")
    given = parser.parse_args()
    for visitors in given.visitors:
        print(f"{given.database}, {visitors} visitors:", flush=True)
        with contextlib.ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            sites = {}
            for name in sorted(given.sites):
                site = Site(folder / name)
                if given.database == "postgres":
                    postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
                    urls = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
                    site = Site(folder / name, given.workers, **urls)
                site.source = ROOT if name == "now" else unpack(RELEASE, folder / "source")
                sites[name] = stack.enter_context(site)
            asyncio.run(run(sites, visitors, given.minutes))
            for name, site in sites.items():
                log = site.log.read_text()
                print(f"{name} logged {log.count('Traceback')} tracebacks.")
                if "Traceback" in log:
                    print(log[log.index("Traceback") :][:4000])


if __name__ == "__main__":
    main()
