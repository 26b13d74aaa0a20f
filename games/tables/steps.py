"""A stored game's replay, a piece at a time, so that no request is long or large."""

from collections.abc import Iterator

import orjson
from django.core.cache import cache

from background import precedence
from games.engine import delta, playback
from games.engine.events import Event
from games.engine.game import Json
from games.engine.match import Match, Position
from games.models import Table
from games.tables import history

PIECE = 1000
BOOKMARK_SECONDS = 120


def piece(table: Table, start: int, seat: int | None, face_up: bool) -> Json:
    """The steps of the entries from `start` on, and where the `next` piece starts, if any does.

    The first piece also has a step for the opening.
    """
    rows = table.moves.filter(index__gte=start).order_by("index")
    entries = list(rows.values_list("delta", "events")[: PIECE + 1])
    if start and not entries:
        return {"steps": [], "next": None}
    game = table.engine
    position: Position = cache.get(_bookmark(table, start)) or history.position_at(table, start)

    def log() -> Iterator[tuple[Match, list[Event]]]:
        nonlocal position
        yield Match(game, position), []
        for change, events in entries[:PIECE]:
            precedence.give_way()
            position = orjson.loads(orjson.dumps(position))
            delta.apply(position, change)
            yield Match(game, position), events

    steps = playback.steps(log(), seat, face_up)
    following = start + PIECE if len(entries) > PIECE else None
    if following:
        # A game of one round has no checkpoint, so each piece would fold the log from its start.
        cache.set(_bookmark(table, following), position, BOOKMARK_SECONDS)
    return {"steps": steps[1:] if start else steps, "next": following}


def _bookmark(table: Table, length: int) -> str:
    return f"position:{table.code}:{length}"
