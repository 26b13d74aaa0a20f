"""Finding feats in a game's log. It reads the stored events, and runs no rules."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from core.types import Json
from games.engine import registry
from games.engine.entries import Act
from games.engine.events import Event
from games.engine.options import Options
from games.models import Actor

Found = Iterator[tuple[int, str]]
"""Seats, each with the key of an award."""


class Logged(NamedTuple):
    actor: str
    entry: Json
    events: list[Event]


class Played(NamedTuple):
    options: Options
    events: list[Event]
    winners: list[int]
    seats: int

    def of_type(self, kind: str) -> list[Event]:
        return [event for event in self.events if event["type"] == kind]


def _kon(game: Played) -> Found:
    chips = [game.options["chips"]] * game.seats
    for closed in game.of_type("round"):
        if closed["reason"] in ("ochko", "golden"):
            yield closed["winner"], closed["reason"]
        yield from ((seat, "honour") for seat in game.winners if chips[seat] == 0)
        chips = [had + gain for had, gain in zip(chips, closed["gains"], strict=True)]
    toppled = Counter(event["by"] for event in game.of_type("collapse"))
    yield from ((seat, "toppler") for seat in range(game.seats) if toppled[seat] >= 3)


def _durak(game: Played) -> Found:
    took = {event["seat"] for event in game.of_type("pickup")}
    yield from ((seat, "dry") for seat in game.winners if seat not in took)
    bouts = [event for event in game.events if event["type"] in ("pickup", "discard")]
    duraks = [event["durak"] for event in game.of_type("end")]
    if bouts and bouts[-1]["type"] == "pickup" and bouts[-1]["seat"] in duraks:
        last = game.of_type("attack")[-1]
        if last["cards"][0][0] == "6" and last["seat"] not in duraks:
            yield last["seat"], "epaulettes"


def _chess(game: Played) -> Found:
    for end in game.of_type("end"):
        if end["reason"] == "checkmate":
            yield end["winner"], "checkmate"
    for move in game.of_type("move"):
        if move["promoted"] and move["seat"] in game.winners:
            yield move["seat"], "promotion"


def _draughts(game: Played) -> Found:
    return ((move["seat"], "triple") for move in game.of_type("move") if len(move["captured"]) >= 3)


def _nardy(game: Played) -> Found:
    # A conceded game costs as much as a mars, but has another reason.
    yield from ((end["winner"], "mars") for end in game.of_type("end") if end["reason"] == "mars")
    doubles = [0] * game.seats
    for roll in game.of_type("roll"):
        seat, (one, other) = roll["seat"], roll["dice"]
        doubles[seat] = doubles[seat] + 1 if one == other else 0
        if doubles[seat] == 3:
            yield seat, "doubles"


def _ugolki(game: Played) -> Found:
    return ((move["seat"], "grasshopper") for move in game.of_type("move") if len(move["path"]) > 4)


FINDERS: dict[str, Callable[[Played], Found]] = {
    "kon": _kon,
    "durak": _durak,
    "chess": _chess,
    "draughts": _draughts,
    "nardy": _nardy,
    "ugolki": _ugolki,
}


def may_have_feats(game: str, options: Options) -> bool:
    """House rules or a set position could make any feat easy. A match's length cannot."""
    rules = {name: value for name, value in options.items() if name != "points"}
    return game in FINDERS and registry.find(game).preset_of(rules) is not None


def find(game: str, options: Options, log: Sequence[Logged]) -> dict[str, list[str]]:
    """By seat, in a log that ends with its result. A seat that mostly had a stand-in has none."""
    places = log[-1].entry["places"]
    if not places or any(row.entry.get("table") == Act.UNDO for row in log):
        return {}
    winners = [seat for seat, place in enumerate(places) if place == 1 and max(places) > 1]
    played = Played(options, [event for row in log for event in row.events], winners, len(places))
    moves = Counter((row.entry["seat"], row.actor) for row in log if "move" in row.entry)
    found: dict[str, list[str]] = {}
    for seat, key in sorted(set(FINDERS[game](played))):
        if moves[seat, Actor.PERSON] > moves[seat, Actor.STAND_IN] + moves[seat, Actor.CLOCK]:
            found.setdefault(str(seat), []).append(key)
    return found
