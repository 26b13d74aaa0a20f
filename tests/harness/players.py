"""Scripted players on real sockets, which behave as the table page does."""

import asyncio
import contextlib
import time
from random import Random
from ssl import SSLContext
from typing import Any

import orjson
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

PING_SECONDS = 5.5
SILENCE_SECONDS = 9.0
CSRF = "c" * 32
LOST = (OSError, WebSocketException, TimeoutError)
Frame = dict[str, Any]


class Player:
    """Keeps a socket open, pings when it is quiet, and reconnects with jitter."""

    def __init__(
        self,
        site_url: str,
        code: str,
        headers: dict[str, str],
        pings: bool = True,
        trust: SSLContext | None = None,
    ) -> None:
        self.url = f"{site_url.replace('http', 'ws', 1)}/ws/tables/{code}/"
        self.headers, self.pings, self.trust = headers, pings, trust
        self.table: Frame = {"seq": -1}
        self.others: list[Frame] = []
        self.line: ClientConnection | None = None
        self.changed = asyncio.Event()
        self.heard_at = self.table_at = 0.0
        self.connections = 0
        self.task = asyncio.create_task(self._stay())

    async def _stay(self) -> None:
        failures, rng = 0, Random()
        while True:
            known = self.connections
            with contextlib.suppress(*LOST):
                await self._listen()
            self.line = None
            self.changed.set()
            failures = failures + 1 if self.connections == known else 0
            await asyncio.sleep(min(4, 0.4 * 2 ** min(failures, 4)) * rng.uniform(0.4, 1))

    async def _listen(self) -> None:
        url = f"{self.url}?since={max(0, self.table['seq'])}"
        line = await connect(
            url,
            additional_headers=self.headers,
            ping_interval=None,
            proxy=None,
            ssl=self.trust,
            open_timeout=SILENCE_SECONDS,
        )
        self.heard_at = time.perf_counter()
        watchdog = asyncio.create_task(self._watch(line)) if self.pings else None
        try:
            async for text in line:
                frame, self.heard_at = orjson.loads(text), time.perf_counter()
                if frame["type"] == "table":
                    self.connections += self.line is None
                    self.table, self.table_at, self.line = frame, self.heard_at, line
                elif frame["type"] != "pong":
                    self.others.append(frame)
                self.changed.set()
        finally:
            line.transport.abort()
            if watchdog:
                watchdog.cancel()

    async def _watch(self, line: ClientConnection) -> None:
        with contextlib.suppress(*LOST):
            while True:
                await asyncio.sleep(self.heard_at + PING_SECONDS - time.perf_counter())
                if (now := time.perf_counter()) - self.heard_at >= PING_SECONDS:
                    await line.send('{"type":"ping"}')
                    await asyncio.sleep(SILENCE_SECONDS - PING_SECONDS)
                    if self.heard_at < now:
                        line.transport.abort()

    async def until(self, condition: Any, seconds: float = 60) -> None:
        async with asyncio.timeout(seconds):
            while not condition():
                self.changed.clear()
                await self.changed.wait()

    async def sees(self, seq: int) -> float:
        await self.until(lambda: self.table["seq"] >= seq)
        return self.table_at

    async def online(self, seconds: float = 60) -> None:
        await self.until(lambda: self.line is not None, seconds)

    async def send(self, **frame: Any) -> None:
        if self.line is None:
            raise ConnectionError
        await self.line.send(orjson.dumps(frame).decode())

    async def ask(self, **frame: Any) -> Frame:
        """The answer to the frame, or ConnectionError if the socket is lost first."""
        line, ref = self.line, time.perf_counter_ns()
        await self.send(ref=ref, **frame)
        await self.until(
            lambda: self.line is not line or any(o.get("ref") == ref for o in self.others)
        )
        for other in self.others:
            if other.get("ref") == ref:
                self.others.remove(other)
                return other
        raise ConnectionError

    def leave(self) -> None:
        self.task.cancel()


def bearer(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"}


def headers_of(session: str) -> dict[str, str]:
    """What a signed-in browser sends."""
    return {"Cookie": f"sessionid={session}; csrftoken={CSRF}", "X-CSRFToken": CSRF}


class Party:
    """All the players of one table."""

    def __init__(self, site_url: str, code: str, tokens: list[str], pings: bool = True) -> None:
        self.players = [Player(site_url, code, bearer(token), pings) for token in tokens]
        self.rng = Random(code)

    async def online(self) -> None:
        for player in self.players:
            await player.online()

    async def move(self) -> float:
        """Make a move, and return the seconds until every seat has seen it."""
        seq = max(player.table["seq"] for player in self.players)
        for player in self.players:
            await player.sees(seq)
        mover = self.rng.choice([player for player in self.players if player.table["legal"]])
        await mover.online()
        started, seq = time.perf_counter(), mover.table["seq"]
        move = self.rng.choice(mover.table["legal"])
        while mover.table["seq"] == seq:
            # A move that was lost with its socket is made again, as a person would.
            line = mover.line
            with contextlib.suppress(*LOST):
                await mover.send(type="move", seq=seq, move=move)
            await mover.until(lambda lost=line: mover.table["seq"] > seq or mover.line is not lost)
            await mover.online()
        return max([await player.sees(seq + 1) for player in self.players]) - started

    @property
    def playing(self) -> bool:
        return bool(self.players[0].table.get("status", "playing") == "playing")

    def leave(self) -> None:
        for player in self.players:
            player.leave()
