"""Speed on real sockets over loopback, with private PostgreSQL and Redis. It stops by itself."""

import argparse
import asyncio
import gc
import json
import statistics
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import httpx

from tests.harness.players import Party, Player, bearer
from tests.harness.servers import Postgres, Redis, children_of
from tests.harness.site import Site

PARTS = ("length", "bots", "tables", "restart")


def in_ms(seconds: Sequence[float]) -> str:
    cuts = statistics.quantiles(seconds, n=100)
    return f"median {1000 * cuts[49]:.1f} ms, p99 {1000 * cuts[98]:.1f} ms, n={len(seconds)}"


def megabytes(site: Site) -> float:
    pages = (
        Path(f"/proc/{pid}/statm").read_text().split()[1] for pid in children_of(site.process.pid)
    )
    return sum(map(int, pages)) * 4096 / 1e6


async def seated(site: Site, count: int, pings: bool = False) -> list[Party]:
    made = json.loads(site.python(f"from benchmarks import seeding; seeding.live_tables({count})"))
    parties = []
    for start in range(0, count, 25):
        parties += [
            Party(site.url, code, tokens, pings) for code, tokens in made[start : start + 25]
        ]
        for party in parties[start:]:
            await party.online()
    return parties


def leave(parties: Sequence[Party]) -> None:
    for party in parties:
        party.leave()


async def one_at_a_time(parties: Sequence[Party], moves: int) -> list[float]:
    """Over several tables, so that their seats fall on different workers, after a warm-up."""
    seconds = [await parties[number % 10].move() for number in range(moves + 30)]
    return seconds[30:]


async def flat_out(parties: Sequence[Party], seconds: float) -> float:
    """Moves a second."""
    started = time.monotonic()

    async def hurry(party: Party) -> int:
        moves = 0
        while time.monotonic() < started + seconds:
            await party.move()
            moves += 1
        return moves

    return sum(await asyncio.gather(*map(hurry, parties))) / (time.monotonic() - started)


async def latency(site: Site, moves: int = 300) -> list[float]:
    parties = await seated(site, 10)
    seconds = await one_at_a_time(parties, moves)
    leave(parties)
    return seconds


async def game_length(site: Site) -> None:
    old, young = await seated(site, 1), await seated(site, 10)
    for party, moves in ((old[0], 950), *((party, 5) for party in young)):
        for _move in range(moves):
            await party.move()
    # In turns, so that the machine's other work weighs on both alike.
    pairs = [(await young[number % 10].move(), await old[0].move()) for number in range(100)]
    early, late = (statistics.median(column) for column in zip(*pairs, strict=True))
    print(
        f"moves 6–15: {1000 * early:.1f} ms; moves 951–1,050: {1000 * late:.1f} ms; "
        f"{late / early:.2f}×"
    )
    leave([*old, *young])


async def beside_bots(site: Site) -> None:
    print(f"no bots: {in_ms(await latency(site))}")
    parties, rivals = await seated(site, 10), []
    async with httpx.AsyncClient(base_url=f"{site.url}/api/v1", timeout=30) as http:
        for _number in range(20):
            headers = bearer((await http.post("/guests")).json()["token"])
            table = await http.post(
                "/tables", json={"game": "chess", "seats": 2, "bots": ["hard"]}, headers=headers
            )
            rivals.append(Player(site.url, table.json()["id"], headers))
            await rivals[-1].online()
    for rival in rivals:
        await rival.send(type="move", seq=rival.table["seq"], move="a2a3")
    started, seconds = time.monotonic(), list[float]()
    while any(rival.table["length"] < 2 for rival in rivals):
        seconds.append(await parties[len(seconds) % 10].move())
        await asyncio.sleep(0.01)
    print(
        f"while 20 hard chess bots think ({time.monotonic() - started:.0f} s for all): "
        f"{in_ms(seconds)}"
    )
    leave(parties)
    for rival in rivals:
        rival.leave()


async def many_tables(site: Site, count: int, minutes: float) -> None:
    parties = await seated(site, count, pings=True)
    # The driver's own collections would be counted as the site's delay.
    gc.freeze()
    gc.disable()
    await asyncio.sleep(5)
    started, everything, recent = time.monotonic(), [], []

    async def keep_moving(number: int) -> None:
        for beat in range(int(minutes * 12)):
            await asyncio.sleep(started + 5 * (beat + number / count) - time.monotonic())
            if parties[number].playing:
                recent.append(await parties[number].move())

    moving = asyncio.gather(*map(keep_moving, range(count)))
    while not moving.done():
        await asyncio.wait([moving], timeout=60 if minutes > 2 else 15)
        if len(recent) > 100:
            print(
                f"  {time.monotonic() - started:5.0f} s: {in_ms(recent)}; workers hold "
                f"{megabytes(site):.0f} MB",
                flush=True,
            )
        everything += recent
        recent.clear()
    moving.result()
    gc.enable()
    dropped = sum(player.connections - 1 for party in parties for player in party.players)
    print(f"{count} tables, a move every 5 s: {in_ms(everything)}; {dropped} reconnections")
    leave(parties)


async def restart(site: Site, clients: int = 1000) -> float:
    """Seconds from the restarted site's first answer until the last client is back."""
    parties = await seated(site, clients // 4, pings=True)
    players = [player for party in parties for player in party.players]
    before = [player.connections for player in players]
    await asyncio.to_thread(site.stop)
    await asyncio.to_thread(site.start)
    started = time.monotonic()
    for player, known in zip(players, before, strict=True):
        await player.until(lambda player=player, known=known: player.connections > known, 120)
    leave(parties)
    return time.monotonic() - started


async def measure(given: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as folder, Postgres() as postgres, Redis() as redis:
        shared = {"DATABASE_URL": postgres.create("product"), "REDIS_URL": redis.url}
        with Site(Path(folder), given.workers, **shared) as site:
            await asyncio.sleep(3)
            if "length" in given.parts:
                await game_length(site)
            if "bots" in given.parts:
                await beside_bots(site)
            if "tables" in given.parts:
                await many_tables(site, given.tables, given.minutes)
            if "restart" in given.parts:
                print(f"1,000 clients were back {await restart(site):.1f} s after a restart")
        print(f"The site logged {site.log.read_text().count('Traceback')} tracebacks.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--minutes", type=float, default=1, help="20 for the soak")
    asyncio.run(measure(parser.parse_args()))
