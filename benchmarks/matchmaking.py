"""A crowd of equal players starts a search at once, beside tables in play. It stops by itself."""

import argparse
import asyncio
import contextlib
import json
import tempfile
import time
from pathlib import Path

from websockets.asyncio.client import ClientConnection, connect

from benchmarks import load
from tests.harness.players import Party
from tests.harness.servers import Postgres, Redis
from tests.harness.site import Site

CSRF = "a" * 32
PATIENCE_SECONDS = 90
SETTLING_SECONDS = 3
LIVE_TABLES = 10
MOVE_SECONDS = 0.5


def headers_of(session: str) -> dict[str, str]:
    return {"Cookie": f"sessionid={session}; csrftoken={CSRF}", "X-CSRFToken": CSRF}


async def fetch(site: Site, session: str, method: str, path: str) -> str:
    """The answer's headers. A full client would take the processor from the site."""
    reader, writer = await asyncio.open_connection("127.0.0.1", site.port)
    fields = {"Host": "127.0.0.1", "Connection": "close", "Content-Length": "0"}
    lines = [f"{name}: {value}" for name, value in (fields | headers_of(session)).items()]
    writer.write("\r\n".join([f"{method} {path} HTTP/1.1", *lines, "", ""]).encode())
    head = (await reader.read()).partition(b"\r\n\r\n")[0].decode()
    writer.close()
    if int(head.split()[1]) >= 400:
        raise RuntimeError(f"{method} {path}: {head.splitlines()[0]}")
    return head.lower()


async def open_page(site: Site, session: str) -> ClientConnection:
    """The search page's socket, once it is greeted."""
    address, headers = f"ws://127.0.0.1:{site.port}/ws/page/", headers_of(session)
    page = await connect(
        address,
        additional_headers=headers | {"Origin": site.url},
        proxy=None,
        open_timeout=None,
        max_queue=None,
    )
    await page.recv()
    await page.send(json.dumps({"type": "subscribe", "topic": "seeks"}))
    return page


async def wait_on(page: ClientConnection) -> None:
    async with page:
        async for text in page:
            frame = json.loads(text)
            search = frame.get("name") == "search" and frame["data"]
            if search and search["status"] == "seated":
                return
            if search and search["status"] == "asked":
                await page.send(json.dumps({"type": "search-accept", "call": search["call"]}))
    raise RuntimeError("The page's socket was closed")


async def by_socket(page: ClientConnection, game: str) -> None:
    """Any button of a player whose page is open: it starts the search with no page to load."""
    await page.send(json.dumps({"type": "search-start", "game": game}))
    await wait_on(page)


async def by_form(site: Site, session: str, path: str) -> None:
    """A newcomer's button, or a page with no socket: a form, a page load and a new socket."""
    await fetch(site, session, "POST", path)
    await fetch(site, session, "GET", "/search/")
    await wait_on(await open_page(site, session))


async def crowd(site: Site, way: str, given: argparse.Namespace) -> None:
    sessions = json.loads(
        site.python(f"from benchmarks import seeding; seeding.sessions({given.players})")
    )
    parties = await load.seated(site, LIVE_TABLES)
    path = f"/ranked/{given.game}/"
    if way == "socket":
        searches = [by_socket(await open_page(site, session), given.game) for session in sessions]
        await asyncio.sleep(SETTLING_SECONDS)
    else:
        searches = [by_form(site, each, path) for each in sessions]
    # The first request of each kind loads its templates.
    await fetch(site, sessions[0], "GET", "/search/")
    started, moves, done = time.monotonic(), list[float](), asyncio.Event()

    async def join(number: int) -> float:
        await asyncio.sleep(given.within * number / given.players)
        await asyncio.wait_for(searches[number], PATIENCE_SECONDS)
        return time.monotonic() - started

    async def keep_moving(number: int, party: Party) -> None:
        await asyncio.sleep(MOVE_SECONDS * number / LIVE_TABLES)
        while not done.is_set():
            moves.append(await party.move())
            await asyncio.sleep(MOVE_SECONDS)

    moving = asyncio.gather(*(keep_moving(*each) for each in enumerate(parties)))
    ends = await asyncio.gather(*map(join, range(given.players)), return_exceptions=True)
    done.set()
    await moving
    load.leave(parties)
    seated = [end for end in ends if isinstance(end, float)]
    print(
        f"  by {way}: {len(seated)} of {given.players} seated, the last "
        f"{max(seated, default=0):.1f} s after the first joined; moves: {load.in_ms(moves)}"
    )
    for fault in {repr(end) for end in ends if not isinstance(end, float)}:
        print(f"    {fault}")


def measure(database: str, way: str, given: argparse.Namespace) -> None:
    with contextlib.ExitStack() as running:
        folder, workers, servers = running.enter_context(tempfile.TemporaryDirectory()), 1, {}
        if database == "postgres":
            postgres, redis = running.enter_context(Postgres()), running.enter_context(Redis())
            workers, servers = given.workers, {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        site = running.enter_context(Site(Path(folder), workers, **servers))
        asyncio.run(crowd(site, way, given))
        if "Traceback" in (log := site.log.read_text()):
            print(f"    The site logged a fault:\n{log[log.index('Traceback') :][:4000]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    databases, ways = ("sqlite", "postgres"), ("socket", "form")
    parser.add_argument("--databases", nargs="+", choices=databases, default=databases)
    parser.add_argument("--ways", nargs="+", choices=ways, default=ways)
    parser.add_argument("--workers", type=int, default=2, help="on PostgreSQL")
    parser.add_argument("--game", default="kon", help="chess makes the most tables")
    parser.add_argument("--players", type=int, default=300)
    parser.add_argument("--within", type=float, default=3, help="seconds in which they all join")
    given = parser.parse_args()
    for database in given.databases:
        print(f"{database}:")
        for way in given.ways:
            measure(database, way, given)


if __name__ == "__main__":
    main()
