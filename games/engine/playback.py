"""A game as a replay shows it: one view after another, sent as differences."""

from collections.abc import Iterable
from typing import Any

from games.engine import delta, records, registry
from games.engine.events import Event, visible
from games.engine.game import Game, Json
from games.engine.match import Match
from games.engine.texts import Refusal


def steps(log: Iterable[tuple[Match, list[Event]]], seat: int | None, face_up: bool) -> list[Json]:
    """A step for the opening, and for each entry after it."""
    shown: list[Json] = []
    before: Json = {}
    for match, events in log:
        game: Game[Any] = match.game
        now = {
            "view": game.open_view(match.state, seat) if face_up else match.view(seat),
            "turn": list(match.due.seats),
            "round": game.round(match.state),
            "over": match.over,
            "places": match.due.places,
            "ending": match.position["ending"],
            "leavers": match.position["leavers"],
        }
        shown.append({"change": delta.between(before, now), "events": visible(events, seat)})
        before = now
    return shown


def steps_of_file(data: bytes, seat: int | None, face_up: bool) -> list[Json]:
    record = records.parse(records.decode(data))
    if seat is not None and seat not in range(records.opening(record)[0].seats):
        seat = None
    return steps(
        ((match, events) for _entry, match, events in records.replay(record)), seat, face_up
    )


def records_in(data: bytes) -> list[Json]:
    """The checked games of a file: the site's own records, or a game's notation."""
    text = records.decode(data).strip()
    if not text:
        raise records.BadRecord(Refusal("The file is empty."))
    readers = [
        game.notation.read for game in registry.every() if game.notation and game.notation.read
    ]
    if readers and not records.looks_like_json(text):
        try:
            return readers[0](text)
        except Refusal as reason:
            raise records.BadRecord(reason) from None
    found = [records.parse(part) for part in records.split(text)]
    for record in found:
        records.outcome(record)
    return [record for record in found if isinstance(record, dict)]
