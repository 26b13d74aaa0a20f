"""Programs that play on a running site."""

import asyncio

import httpx

from tests.harness.players import Party, Player, bearer


def call(site, path, token=None, **body):
    return httpx.post(
        f"{site.url}/api/v1{path}", json=body, headers=bearer(token) if token else {}, timeout=60
    )


def new_table(site, people=2, **order):
    tokens = [call(site, "/guests").json()["token"] for _ in range(people)]
    order = {"game": "kon", "seats": people, "options": {"chips": 50}} | order
    code = call(site, "/tables", tokens[0], **order).raise_for_status().json()["id"]
    for token in tokens[1:]:
        call(site, f"/tables/{code}/join", token).raise_for_status()
    return code, tokens


async def party_across(workers, **order):
    """A table whose two players are on different workers."""
    code, tokens = new_table(workers[0], **order)
    party = Party(workers[0].url, code, tokens[:1])
    party.players.append(Player(workers[1].url, code, bearer(tokens[1])))
    await party.online()
    return party, code, tokens


async def backed_up_during_play(workers, folder):
    """The backup, and a table that moved all the while, with its `seq` from before."""
    party, code, tokens = await party_across(workers, options={"chips": 100, "ante_every": 100})
    await party.move()
    file, seq = str(folder / "backup.zip"), party.players[0].table["seq"]
    backup = asyncio.create_task(asyncio.to_thread(workers[0].manage, "backup", file))
    while not backup.done() and party.playing:
        await party.move()
        await asyncio.sleep(0.02)
    await backup
    party.leave()
    return file, code, tokens, seq
