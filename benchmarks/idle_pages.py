"""The processor time that signed-in front pages take from one worker while nothing happens."""

import argparse
import asyncio
import contextlib
import json
import tempfile
from pathlib import Path

from websockets.asyncio.client import connect

from background.processes import seconds_used
from tests.harness.players import bearer
from tests.harness.site import Site

GUESTS = """
from accounts.models import Token, User
for _guest in range({count}):
    print(Token.issue(User.objects.create_guest()))
"""
TOPICS = ("seeks", "open-tables", "games-to-watch", "online")
SETTLING_SECONDS = 3


async def cores_used(site: Site, tokens: list[str], seconds: float) -> float:
    url = f"ws://127.0.0.1:{site.port}/ws/page/"
    async with contextlib.AsyncExitStack() as pages:
        for token in tokens:
            page = await pages.enter_async_context(
                # Nothing reads the frames, and a full queue would stop the answers to pings.
                connect(
                    url,
                    additional_headers=bearer(token),
                    ping_interval=None,
                    proxy=None,
                    max_queue=None,
                )
            )
            assert '"hello"' in str(await page.recv())
            await page.send(json.dumps({"type": "look", "path": "/"}))
            for topic in TOPICS:
                await page.send(json.dumps({"type": "subscribe", "topic": topic}))
        await asyncio.sleep(SETTLING_SECONDS)
        before = seconds_used(site.process.pid)
        await asyncio.sleep(seconds)
        return (seconds_used(site.process.pid) - before) / seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=80)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder)) as site:
        tokens = site.python(GUESTS.format(count=asked.pages)).split()
        for held in (tokens[:1], tokens):
            cores = asyncio.run(cores_used(site, held, asked.seconds))
            print(f"{len(held)} pages: {cores:.3f} of a core")


if __name__ == "__main__":
    main()
