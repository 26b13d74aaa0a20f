"""Whole games between programs, for benchmarks, demo data and tests."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from games.engine.dealing import chance_entry
from games.engine.events import Event
from games.engine.game import Json, View
from games.engine.match import Match

Policy = Callable[[View, Sequence[str], Random], str]


def play_out(
    match: Match, players: Sequence[str | Policy], seed: str
) -> Iterator[tuple[Json, Match, list[Event]]]:
    """Each entry, the match after it and its events. One seed always gives the same deals."""
    rng = Random(seed)
    while not match.over:
        if match.due.chance is not None:
            entry: Json = dict(chance_entry(match, seed))
        else:
            seat = rng.choice(match.due.seats)
            player, view, legal = players[seat], match.view(seat), match.legal(seat)
            if isinstance(player, str):
                entry = {"seat": seat, "move": match.game.bot_move(player, view, legal, rng)}
            else:
                entry = {"seat": seat, "move": player(view, legal, rng)}
        match, events = match.after(entry)
        yield entry, match, events


def at_random(view: View, legal: Sequence[str], rng: Random) -> str:
    return rng.choice(legal)
