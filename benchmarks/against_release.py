"""This checkout against a released commit, in one run: speed, and the weight of stored games.

Each runs as one process on the same private PostgreSQL and Redis. They take turns, so that the
machine's other work weighs on both alike.
"""

import argparse
import asyncio
import contextlib
import io
import statistics
import subprocess
import tarfile
import tempfile
from pathlib import Path

import psycopg

from benchmarks import load
from tests.harness.servers import Postgres, Redis
from tests.harness.site import ROOT, Site

RELEASE = "a9e219c"
GAMES_STORED = 10
STORING = """
from tests.tables import guest, open_table, play_to_the_end
for seed in range({count}):
    players = [guest() for _seat in range({seats})]
    play_to_the_end(open_table(players, "{game}", options={{}}, seed=str(seed)), seed)
"""
"""Each commit's own test helpers play the same deals with the same random moves."""
KEPT_IN = ("games_move", "games_round", "games_table", "games_seat")


def unpack(commit: str, folder: Path) -> Path:
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, check=True, capture_output=True)
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder


async def speed(sites: dict[str, Site], turns: int) -> None:
    times = {name: list[float]() for name in sites}
    rates = {name: list[float]() for name in sites}
    tables = {name: await load.seated(site, 40) for name, site in sites.items()}
    # The host's speed drifts within seconds, so the turns are short and many.
    for _turn in range(turns):
        for name, parties in tables.items():
            times[name] += await load.one_at_a_time(parties, 60)
            rates[name].append(await load.flat_out(parties, 1.5))
    for name, parties in tables.items():
        load.leave(parties)
        low, middle, high = statistics.quantiles(rates[name])
        print(
            f"{name}: {load.in_ms(times[name])}; "
            f"{middle:.0f} moves a second (quartiles {low:.0f} and {high:.0f})"
        )
    time, rate = (
        statistics.median(figures["now"]) / statistics.median(figures["released"])
        for figures in (times, rates)
    )
    print(f"now / released: time {time:.2f}×, moves a second {rate:.2f}×")


def stored(site: Site) -> tuple[int, int]:
    """The bytes of all games with their indexes, and their log entries."""
    with psycopg.connect(site.environment["DATABASE_URL"], autocommit=True) as connection:
        # A table's own row is rewritten by every move, and autovacuum takes that room back.
        connection.execute("VACUUM FULL games_table, games_seat")
        connection.execute("VACUUM games_move, games_round")
        found = connection.execute(
            "SELECT sum(pg_total_relation_size(name)), (SELECT count(*) FROM games_move) "
            "FROM unnest(%s::regclass[]) AS name",
            [list(KEPT_IN)],
        ).fetchall()
    return int(found[0][0]), found[0][1]


def weight(sites: dict[str, Site]) -> None:
    for game, seats in (("kon", 4), ("chess", 2)):
        sizes = {}
        for name, site in sites.items():
            before = stored(site)
            site.python(STORING.format(count=GAMES_STORED, seats=seats, game=game))
            size, entries = (
                (new - old) / GAMES_STORED for old, new in zip(before, stored(site), strict=True)
            )
            sizes[name] = size
            print(f"{game}, {name}: {size / 1000:.0f} KB for a game of {entries:.0f} entries")
        print(f"{game}, now / released: {sizes['now'] / sizes['released']:.2f}×")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--commit", default=RELEASE)
    parser.add_argument(
        "--parts", nargs="+", choices=("speed", "weight"), default=("speed", "weight")
    )
    parser.add_argument("--turns", type=int, default=25)
    parser.add_argument("--sqlite", action="store_true", help="their speed on the default set-up")
    asked = parser.parse_args()
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
        sites = {}
        for name, source in (("released", unpack(asked.commit, folder / "source")), ("now", ROOT)):
            urls = {"DATABASE_URL": postgres.create(name), "REDIS_URL": redis.url}
            site = Site(folder / name, 1, **{} if asked.sqlite else urls)
            site.source = source
            sites[name] = stack.enter_context(site)
        if "speed" in asked.parts:
            asyncio.run(speed(sites, asked.turns))
        if "weight" in asked.parts and not asked.sqlite:
            weight(sites)


if __name__ == "__main__":
    main()
