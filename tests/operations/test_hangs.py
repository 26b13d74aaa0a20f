"""Clocks while the database hangs."""

import asyncio

from tests.operations.programs import party_across


async def test_a_move_sent_while_postgresql_hangs_for_longer_than_its_bank_is_not_charged(
    workers, postgres
):
    party, _code, _tokens = await party_across(workers, game="chess", options={}, bank_seconds=10)
    await party.move()
    await party.move()
    white = party.players[0]
    seq = white.table["seq"]
    with postgres.hanging():
        await white.send(type="move", seq=seq, move=white.table["legal"][0])
        await asyncio.sleep(11)
    await white.until(lambda: white.table["length"] > 2 or white.others)
    assert (white.table["status"], white.table["leavers"]) == ("playing", [])
    party.leave()
