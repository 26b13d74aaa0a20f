"""The ladder's rebuild, pages and moves with a tenth of the stored games, and with all of them."""

import argparse
import asyncio
import contextlib
import json
import statistics
import tempfile
import time
from pathlib import Path

import httpx

from benchmarks.load import in_ms, latency, leave, seated
from tests.harness.servers import Postgres
from tests.harness.site import Site

GAMES_A_PLAYER = 20
PAGES = (
    "/", "/ladder/kon/", "/ladder/kon/?period=month&page=10", "/ladder/kon/?q=player42",
    "/players/player7/", "/players/player7/games/", "/api/v1/ladder/kon", "/admin/",
    "/admin/games/table/", "/admin/games/table/?q=player421", "/admin/games/move/",
    "/admin/accounts/user/", "/admin/ladder/rating/",
)  # fmt: skip


def page_times(sites: list[Site], sessions: list[str]) -> dict[str, list[float]]:
    """Each page's median on each site. They take turns, so other work weighs on both alike."""
    clients = [
        httpx.Client(base_url=site.url, cookies={"sessionid": key}, timeout=60)
        for site, key in zip(sites, sessions, strict=True)
    ]

    def seconds(client: httpx.Client, path: str) -> float:
        return client.get(path).raise_for_status().elapsed.total_seconds()

    rounds = {
        path: [[seconds(client, path) for client in clients] for _ in range(15)] for path in PAGES
    }
    return {
        path: [statistics.median(column) for column in zip(*times, strict=True)]
        for path, times in rounds.items()
    }


async def rebuild_while_playing(site: Site) -> None:
    parties, seconds = await seated(site, 10), list[float]()
    started = time.monotonic()
    rebuild = asyncio.create_task(asyncio.to_thread(site.manage, "rebuild_ladder"))
    while not rebuild.done():
        seconds.append(await parties[len(seconds) % 10].move())
        await asyncio.sleep(0.05)
    print(
        f"{rebuild.result().strip()} The command took {time.monotonic() - started:.1f} s; moves "
        f"meanwhile: {in_ms(seconds)}"
    )
    leave(parties)


async def main(games: int, sqlite: bool) -> None:
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        postgres = None if sqlite else stack.enter_context(Postgres())
        sites, sessions = [], []
        for count in (games // 10, games):
            where = {"DATABASE_URL": postgres.create(f"games{count}")} if postgres else {}
            site = Site(folder / str(count), 1, **where)
            site.manage("migrate")
            site.python(
                f"from benchmarks import seeding; seeding.stored_games({count}, "
                f"{count // GAMES_A_PLAYER})"
            )
            sites.append(stack.enter_context(site))
            await rebuild_while_playing(site)
            print(f"Again: {site.manage('rebuild_ladder').strip()}")
            site.manage(
                "shell",
                "-c",
                "from django.db import connection; connection.cursor().execute('VACUUM'); "
                "connection.cursor().execute('ANALYZE')",
            )
            sessions += json.loads(
                site.python(
                    "from benchmarks import seeding; seeding.sessions(1, is_staff=True, "
                    "is_superuser=True)"
                )
            )
        times = page_times(sites, sessions)
        times["a move"] = [statistics.median(await latency(site)) for site in sites]
        for name, (few, many) in times.items():
            print(f"{name:40} {1000 * few:6.1f} ms {1000 * many:6.1f} ms  {many / few:.2f}×")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--sqlite", action="store_true")
    given = parser.parse_args()
    asyncio.run(main(given.games, given.sqlite))
