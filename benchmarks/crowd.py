"""Scripted visitors, each of whom does one thing at a person's pace, and the times they wait."""

import asyncio
import contextlib
import itertools
import re
import secrets
import time
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import httpx
import orjson
from websockets.asyncio.client import connect

from benchmarks.idle_pages import TOPICS
from tests.harness import forms
from tests.harness.players import LOST, Player, headers_of

MOVE, BOT, BATCH = "a move", "a bot's answer", "a solitaire's batch"
PAGE, FILES, SIGN_IN, REVIEW = "a page", "a page's files", "a sign-in", "a review"
TABLE, AGAINST_BOTS, SOLITAIRE, BROWSING = "table", "bots", "solitaire", "browsing"
ROLES = (TABLE, *[AGAINST_BOTS, SOLITAIRE, BROWSING] * 4, TABLE, AGAINST_BOTS, BROWSING, BROWSING)
"""What 25 visitors do. A table takes five: four players and a spectator."""
BOT_GAMES = (
    ("kon", 4),
    ("durak", 2),
    ("chess", 2),
    ("kon", 2),
    ("nardy", 2),
    ("draughts", 2),
    ("durak", 3),
)
LEVELS = ("easy", "medium", "hard")
REVIEWED = ("kon", "chess", "draughts", "nardy")
CARD_SECONDS, BOARD_SECONDS, BATCH_SECONDS, PAGE_SECONDS = 5, 10, 3, 60
"""The mean wait before a move, a solitaire's next move, and a browsing visitor's next page."""
SIGN_IN_SECONDS, REVIEW_SECONDS = 6000, 12000
"""One visitor's mean wait: a hundred of them sign in once a minute, and review half as often."""
SOLITAIRE_MOVES = 120
EMPTY_CACHES = 0.25
"""The share of page loads that come with an empty cache, and so fetch all the page's files."""
BROWSER_CONNECTIONS = 6
PAGES = ("/", "/ladder/kon/", "/", "/players/tester0/", "/rules/kon/", "/my-games/")
Headers = dict[str, str]


def gathering_seconds(source: Path) -> float:
    """For how long this commit's pages gather a solitaire's moves before they send them."""
    script = (source / "static/js/device/transport.js").read_text()
    return int(re.findall(r"GATHERING_MS = ([\d_]+)", script)[0]) / 1000


class Crowd:
    def __init__(self, http: httpx.AsyncClient, finished: list[str], source: Path) -> None:
        self.gathering = gathering_seconds(source)
        self.http, self.url = http, str(http.base_url).rstrip("/")
        self.to_review = finished
        self.times: defaultdict[str, list[float]] = defaultdict(list)
        self.failures: Counter[str] = Counter()
        self.games_ended = 0
        self.rng = Random(1)
        self.tasks: list[asyncio.Task[None]] = []
        self.bot_games = itertools.cycle(itertools.product(LEVELS, BOT_GAMES))

    async def arrive(self, sessions: Sequence[str], per_second: float) -> None:
        waiting = [headers_of(session) | {"Origin": self.url} for session in sessions]
        self._repeat(partial(self.sign_in, SIGN_IN_SECONDS / len(waiting)))
        self._repeat(partial(self.review, waiting[0], REVIEW_SECONDS / len(waiting)))
        roles = {AGAINST_BOTS: self.play_bots, SOLITAIRE: self.play_solitaire}
        for role in itertools.cycle(ROLES):
            size = 5 if role == TABLE else 1
            if len(waiting) < size:
                return
            group = [waiting.pop() for _visitor in range(size)]
            if role == BROWSING:
                self._repeat(partial(self.browse, *group))
            else:
                self._repeat(partial(roles.get(role, self.play_together), *group))
                for visitor in group:
                    self._repeat(partial(self.keep_page_open, visitor, "/t/"))
            await asyncio.sleep(size / per_second)

    async def leave(self) -> None:
        for task in self.tasks:
            task.cancel()
        for outcome in await asyncio.gather(*self.tasks, return_exceptions=True):
            # A script that broke has lightened the load, so the run must not count.
            if isinstance(outcome, Exception):
                raise outcome

    async def play_together(self, *visitors: Headers) -> None:
        host, *guests, _spectator = visitors
        code = (await self._post(host, "/tables", game="kon", seats=4))["id"]
        for guest in guests:
            await self._post(guest, f"/tables/{code}/join")
        await self._play("kon", code, visitors)

    async def play_bots(self, visitor: Headers) -> None:
        level, (game, seats) = next(self.bot_games)
        order = {"game": game, "seats": seats, "bots": [level] * (seats - 1)}
        await self._play(game, (await self._post(visitor, "/tables", **order))["id"], [visitor])

    async def play_solitaire(self, visitor: Headers) -> None:
        code, start = secrets.token_hex(6), {"game": "klondike", "seed": secrets.token_hex(32)}
        entries = ["draw"] * self.rng.randrange(2 * SOLITAIRE_MOVES) + ["resign"]
        path, sent = f"/tables/{code}/batches", 0
        await self._open(visitor, "/solo/")
        await self._post(visitor, path, after=0, entries=[], seconds=0, start=start)
        with contextlib.ExitStack() as page:
            page.callback(Player(self.url, code, visitor).leave)
            while sent < len(entries):
                await self._think(BATCH_SECONDS)
                more = entries[sent : sent + 1 + int(self.gathering / BATCH_SECONDS)]
                await asyncio.sleep((len(more) - 1) * BATCH_SECONDS)
                async with self._timed(BATCH):
                    seconds = sent * BATCH_SECONDS
                    await self._post(visitor, path, after=sent, entries=more, seconds=seconds)
                sent += len(more)
        self.games_ended += 1

    async def browse(self, visitor: Headers) -> None:
        path = self.rng.choice(PAGES)
        await self._open(visitor, path)
        page = asyncio.create_task(self.keep_page_open(visitor, path))
        try:
            done, _open = await asyncio.wait([page], timeout=self.rng.uniform(0, 2 * PAGE_SECONDS))
            await asyncio.gather(*done)
        finally:
            page.cancel()

    async def _open(self, visitor: Headers, path: str) -> None:
        async with self._timed(PAGE):
            page = (await self.http.get(path, headers=visitor)).raise_for_status()
        if self.rng.random() < EMPTY_CACHES:
            files = sorted(set(re.findall(r'"(/static/[^"#]+)', page.text)))
            shares = [files[first::BROWSER_CONNECTIONS] for first in range(BROWSER_CONNECTIONS)]
            async with self._timed(FILES):
                await asyncio.gather(*map(self._fetch, shares))

    async def _fetch(self, files: Sequence[str]) -> None:
        """Over one connection and by hand, as httpx would cost the crowd more than the site."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self.http.base_url.port)
        with contextlib.closing(writer):
            for file in files:
                asking = f"GET {file} HTTP/1.1\r\nHost: localhost\r\nAccept-Encoding: gzip, br"
                writer.write(f"{asking}\r\n\r\n".encode())
                head = await reader.readuntil(b"\r\n\r\n")
                if not head.startswith(b"HTTP/1.1 200"):
                    raise ConnectionError(f"{file} was refused")
                await reader.readexactly(int(re.findall(rb"(?i)content-length: (\d+)", head)[0]))

    async def keep_page_open(self, visitor: Headers, path: str) -> None:
        address = f"{self.url.replace('http', 'ws', 1)}/ws/page/"
        async with connect(
            address, additional_headers=visitor, ping_interval=None, proxy=None
        ) as page:
            await page.send(orjson.dumps({"type": "look", "path": path}).decode())
            for topic in TOPICS if path == "/" else ():
                await page.send(orjson.dumps({"type": "subscribe", "topic": topic}).decode())
            async for _frame in page:
                pass
        raise ConnectionError("a page's socket was closed")

    async def sign_in(self, seconds: float) -> None:
        await self._think(seconds)
        async with httpx.AsyncClient(base_url=self.url, timeout=60, verify=False) as browser:
            await browser.get("/accounts/login/")
            form = {"login": "visitor", "password": forms.PASSWORD}
            form["csrfmiddlewaretoken"] = browser.cookies["csrftoken"]
            async with self._timed(SIGN_IN):
                if (await browser.post("/accounts/login/", data=form)).status_code != 302:
                    raise ConnectionError("a sign-in was refused")

    async def review(self, visitor: Headers, seconds: float) -> None:
        await self._think(seconds)
        if self.to_review:
            code = self.to_review.pop()
            self.tasks.append(asyncio.create_task(self._try(partial(self._review, visitor, code))))

    async def _review(self, visitor: Headers, code: str) -> None:
        ask = partial(self.http.get, f"/api/v1/tables/{code}/review", headers=visitor)
        async with self._timed(REVIEW):
            while (await ask()).raise_for_status().status_code == 202:  # noqa: ASYNC110
                await asyncio.sleep(1)

    async def _play(self, game: str, code: str, visitors: Sequence[Headers]) -> None:
        for visitor in visitors:
            await self._open(visitor, f"/t/{code}/")
        players = [Player(self.url, code, visitor) for visitor in visitors]
        try:
            for player in players:
                await player.online()
            while players[0].table["status"] == "playing":
                await self._think(CARD_SECONDS if game in ("kon", "durak") else BOARD_SECONDS)
                if movers := [player for player in players if player.table["legal"]]:
                    await self._move(self.rng.choice(movers), players)
                if any(player.connections > 1 for player in players):
                    raise ConnectionError("a table's socket was lost")
        finally:
            for player in players:
                player.leave()
        self.games_ended += 1
        if game in REVIEWED and players[0].table["status"] == "finished":
            self.to_review.append(code)
        # The result asks for its story, which begins its analysis. An earlier release answers 404.
        await self.http.post(f"/t/{code}/story/", json={}, headers=visitors[0])

    async def _move(self, mover: Player, everybody: Sequence[Player]) -> None:
        started, seq = time.perf_counter(), mover.table["seq"]
        answer = await mover.ask(type="move", seq=seq, move=self.rng.choice(mover.table["legal"]))
        if answer.get("error") == "stale":
            # In Durak a bot may throw in first.
            return
        if answer["type"] == "error":
            raise ConnectionError(f"a move got {answer['error']}")
        for player in everybody:
            await player.sees(seq + 1)
        self.times[MOVE].append(time.perf_counter() - started)
        if len(everybody) == 1 and mover.table["turn"] and not mover.table["legal"]:
            await mover.sees(max(seq + 2, mover.table["seq"]))
            self.times[BOT].append(time.perf_counter() - started)

    async def _post(self, visitor: Headers, path: str, **body: Any) -> Any:
        answer = await self.http.post(f"/api/v1{path}", json=body, headers=visitor)
        return answer.raise_for_status().json()

    async def _think(self, seconds: float) -> None:
        await asyncio.sleep(seconds * self.rng.uniform(0.2, 1.8))

    @contextlib.asynccontextmanager
    async def _timed(self, name: str) -> AsyncIterator[None]:
        started = time.perf_counter()
        yield
        self.times[name].append(time.perf_counter() - started)

    async def _try(self, deed: Callable[[], Awaitable[None]]) -> None:
        try:
            await deed()
        except httpx.HTTPStatusError as error:
            self.failures[f"{error.response.status_code} {error.response.text[:80]}"] += 1
            await asyncio.sleep(3)
        except (*LOST, EOFError, httpx.TransportError) as error:
            self.failures[repr(error)] += 1
            await asyncio.sleep(3)

    def _repeat(self, deed: Callable[[], Awaitable[None]]) -> None:
        async def for_ever() -> None:
            while True:
                await self._try(deed)

        self.tasks.append(asyncio.create_task(for_ever()))
