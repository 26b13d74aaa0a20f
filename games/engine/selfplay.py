"""Whole games between programs, for benchmarks, demo data and tests."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from games.engine import chance
from games.engine.events import Event
from games.engine.game import Json, View
from games.engine.match import Match

Policy = Callable[[View, Sequence[str], Random], str]


def chance_entry(match: Match, seed: str, entropy: Sequence[str] = ()) -> Json:
    """The outcome that the seed gives to the chance that is due."""
    due, number = match.due.chance, match.position["draws"]
    assert due is not None
    method = chance.method(due)
    if method == "picked" or isinstance(due, chance.Pick):
        return {"chance": match.game.pick(match.state, Random(f"{seed}:{number}")), "by": method}
    entry: Json = {"chance": chance.draw(due, seed, number, entropy), "by": method}
    return entry | {"entropy": list(entropy)} if entropy else entry


def play_out(
    match: Match, players: Sequence[str | Policy], seed: str
) -> Iterator[tuple[Json, Match, list[Event]]]:
    """Each entry, the match after it and its events. One seed always gives the same deals."""
    rng = Random(seed)
    while not match.over:
        if match.due.chance is not None:
            entry = chance_entry(match, seed)
        else:
            seat = rng.choice(match.due.seats)
            player, view, legal = players[seat], match.view(seat), match.legal(seat)
            if isinstance(player, str):
                entry = {"seat": seat, "move": match.game.choose(player, view, legal, rng)}
            else:
                entry = {"seat": seat, "move": player(view, legal, rng)}
        match, events = match.after(entry)
        yield entry, match, events


def at_random(view: View, legal: Sequence[str], rng: Random) -> str:
    return rng.choice(legal)
