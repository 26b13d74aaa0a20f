"""Clients that take all they can get. `benchmarks.fairness` runs each in a process of its own.

Each stops by itself, and prints how the site answered it.
"""

import argparse
import asyncio
import contextlib
import json
import re
import secrets
import threading
import time
import urllib.error
from collections import Counter
from collections.abc import Awaitable, Callable
from random import Random
from typing import Any

import chess
import httpx

from tests.harness.players import CSRF, LOST, Player, bearer
from tests.harness.site import ROOT

PROFILES = 100
SIGNED_OUT = {"Cookie": f"csrftoken={CSRF}", "X-CSRFToken": CSRF}


def chess_record(plies: int, rng: Random) -> dict[str, Any]:
    board, log = chess.Board(), list[dict[str, Any]]()
    while len(log) < plies and not board.is_game_over(claim_draw=True):
        move = rng.choice(list(board.legal_moves))
        log.append({"seat": len(log) % 2, "move": move.uci()})
        board.push(move)
    return {"format": 1, "game": "chess", "seats": 2, "log": log}


class Greedy:
    """It ignores `Retry-After`, and asks again at once."""

    def __init__(self, port: int, address: str, long_game: str) -> None:
        self.url, self.long_game = f"http://127.0.0.1:{port}", long_game
        self.headers = {"X-Forwarded-For": address}
        self.http = httpx.AsyncClient(
            base_url=self.url, headers=self.headers, timeout=60, trust_env=False
        )
        self.answers: Counter[str] = Counter()
        self.rng = Random(address)

    async def hard_bots(self) -> None:
        """30 tables against the hard chess bot."""
        await self._play(30, game="chess", seats=2, bots=["hard"])

    async def socket_moves(self) -> None:
        """30 tables of Kon against five easy bots, with no pause before a move."""
        await self._play(30, game="kon", seats=6, bots=["easy"] * 5, options={"chips": 100})

    async def steps(self) -> None:
        """Twelve signed-out readers of the longest replay."""

        async def read() -> None:
            start: int | None = 0
            while start is not None:
                answer = await self._ask("GET", f"/t/{self.long_game}/steps/?from={start}")
                start = answer.json()["next"] if answer.is_success else start

        await self._repeat(12, read)

    async def readme_bots(self) -> None:
        """Five copies of the README's bot, each with its own token, game after game."""
        printed = re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)[0]
        code = printed.replace("http://127.0.0.1:8000", self.url)

        def play() -> None:
            while True:
                try:
                    exec(code, {"print": lambda *_words: None})
                    self.answers["games"] += 1
                except urllib.error.HTTPError as error:
                    self.answers[f"stopped by {error.code}"] += 1
                    time.sleep(0.1)

        for _bot in range(5):
            threading.Thread(target=play, daemon=True).start()
        await asyncio.Event().wait()

    async def crawler(self) -> None:
        """Thirty signed-out connections that read profiles."""
        await self._repeat(
            30, lambda: self._ask("GET", f"/players/player{self.rng.randrange(PROFILES)}/")
        )

    async def batches(self) -> None:
        """One guest sends the largest batches to four solitaires."""
        guest = await self._guest()

        async def fill() -> None:
            path, after = f"/api/v1/tables/{secrets.token_hex(6)}/batches", 0
            start = {"game": "klondike", "seed": secrets.token_hex(32)}
            while after < 19_000:
                batch = {"after": after, "entries": ["draw"] * 500, "seconds": 1, "start": start}
                after += 500 * (await self._ask("POST", path, json=batch, headers=guest)).is_success

        await self._repeat(4, fill)

    async def files(self) -> None:
        """Four files of 24 MB at once, again and again."""
        game = '[White "A"]\n[Black "B"]\n\n1. e4 e5 2. Nf3 {' + "a remark " * 50 + "} Nc6 *\n\n"
        upload = {"file": ("all.pgn", (game * (24_000_000 // len(game))).encode())}
        await self._repeat(4, lambda: self._ask("POST", "/open/", files=upload, headers=SIGNED_OUT))

    async def reviews(self) -> None:
        """One signed-out client asks for the reviews of ever new games."""

        async def ask() -> None:
            body = {"record": chess_record(60, self.rng), "seat": 0}
            await self._ask("POST", "/review/", json=body, headers=SIGNED_OUT)

        await self._repeat(4, ask)

    async def _play(self, tables: int, **order: Any) -> None:
        guest = await self._guest()

        async def play() -> None:
            made = await self._ask("POST", "/api/v1/tables", json=order, headers=guest)
            if not made.is_success:
                return await asyncio.sleep(1)
            player = Player(self.url, made.json()["id"], guest | self.headers)
            try:
                await player.online()
                while (table := player.table)["status"] == "playing":
                    if table["legal"]:
                        move = self.rng.choice(table["legal"])
                        answer = await player.ask(type="move", seq=table["seq"], move=move)
                        self.answers[answer.get("error", "moves")] += 1
                    await player.until(lambda: player.table["legal"] or player.table["places"])
            finally:
                player.leave()

        await self._repeat(tables, play)

    async def _guest(self) -> dict[str, str]:
        return bearer((await self._ask("POST", "/api/v1/guests")).json()["token"])

    async def _ask(self, method: str, path: str, **more: Any) -> httpx.Response:
        answer = await self.http.request(method, path, **more)
        self.answers[str(answer.status_code)] += 1
        return answer

    async def _repeat(self, at_once: int, deed: Callable[[], Awaitable[object]]) -> None:
        async def for_ever() -> None:
            while True:
                try:
                    await deed()
                except (*LOST, httpx.TransportError):
                    self.answers["lost"] += 1
                    await asyncio.sleep(0.1)

        await asyncio.gather(*(for_ever() for _connection in range(at_once)))


# Reviews come last, as they go on after their client has left.
CLIENTS = (
    *("hard_bots", "socket_moves", "steps", "readme_bots"),
    *("crawler", "batches", "files", "reviews"),
)


async def run(name: str, seconds: float, port: int, address: str, long_game: str) -> None:
    client = Greedy(port, address, long_game)
    print("ready", flush=True)
    with contextlib.suppress(TimeoutError):
        await asyncio.wait_for(getattr(client, name)(), seconds)
    print(json.dumps(client.answers), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=CLIENTS)
    parser.add_argument("seconds", type=float)
    parser.add_argument("port", type=int, help="of a site on loopback")
    parser.add_argument("address", help="that it says it comes from")
    parser.add_argument("long_game")
    asyncio.run(run(**vars(parser.parse_args())))
