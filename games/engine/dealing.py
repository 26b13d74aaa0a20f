"""The log entry that a table's seed gives to the chance that is due."""

from collections.abc import Sequence
from random import Random

from games.engine import chance
from games.engine.entries import ChanceEntry
from games.engine.match import Match


def chance_entry(match: Match, seed: str, entropy: Sequence[str] = ()) -> ChanceEntry:
    due, number = match.due.chance, match.position["draws"]
    assert due is not None
    method = chance.method(due)
    if method == "picked" or isinstance(due, chance.Pick):
        picked = match.game.pick(match.state, Random(f"{seed}:{number}"))
        return ChanceEntry(chance=picked, by=method)
    entry = ChanceEntry(chance=chance.draw(due, seed, number, entropy), by=method)
    if entropy:
        entry["entropy"] = list(entropy)
    return entry


def device_entry(match: Match, seed: str) -> ChanceEntry:
    """The deal that a device makes of its own seed. For a picked shuffle it chooses the seed."""
    due = match.due.chance
    assert due is not None
    if isinstance(due, chance.Pick):
        outcome = match.game.pick_from_stock(match.state, chance.PortableRandom(seed))
    else:
        outcome = chance.draw(due, seed, 0)
    return ChanceEntry(chance=outcome, by=chance.method(due))
