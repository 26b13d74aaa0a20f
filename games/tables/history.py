"""Reading the log. Stored differences are folded, and no rules are run."""

from collections.abc import Iterator
from typing import Any

import orjson
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from core.prepared import Prepared
from core.problems import Problem
from games.engine import chance, delta, records
from games.engine.events import Event, visible
from games.engine.game import Json
from games.engine.match import Position
from games.models import Actor, Move, Round, Table
from games.tables import rows
from games.tables.characters import looks_of

RECENT_ENTRIES = 120
FOR_A_PERSON = (Actor.AUTO, Actor.CLOCK, Actor.STAND_IN)


def position_at(table: Table, length: int | None = None) -> Position:
    """The position after `length` entries, or after all of them."""
    checkpoints, moves = Round.objects.filter(table=table), Move.objects.filter(table=table)
    if length is not None:
        checkpoints, moves = checkpoints.filter(length__lte=length), moves.filter(index__lt=length)
    position: Position = checkpoints.latest("length").position
    later = moves.filter(index__gte=position["length"]).order_by("index")
    for step in later.values_list("delta", flat=True):
        delta.apply(position, step)
    return position


def walk(table: Table, start: int = 0) -> Iterator[tuple[Move | None, Position]]:
    """The position before entry `start`, then each later entry with the position after it."""
    position = position_at(table, start)
    yield None, position
    # A table that was read without its lock may have moved on since.
    end = table.position["length"] if table.position else records.LONGEST_LOG
    for move in table.moves.filter(index__gte=start, index__lt=end).order_by("index"):
        position = orjson.loads(orjson.dumps(position))
        delta.apply(position, move.delta)
        yield move, position


def recent(table: Table, length: int, since: int) -> list[Move]:
    """The latest entries made after the table's `seq` was `since`, up to a limit."""
    return _recent(table.pk, length - RECENT_ENTRIES, length, since)


@Prepared
def _recent(table: Any, start: Any, end: Any, since: Any) -> QuerySet[Move]:
    window = Move.objects.filter(table=table, index__gte=start, index__lt=end)
    return window.filter(seq__gt=since).defer("delta").order_by("index")


def last_move(table: Table) -> Move:
    return _last_moves(table.pk)[0]


@Prepared
def _last_moves(table: Any) -> QuerySet[Move]:
    return Move.objects.filter(table=table).order_by("-index")[:1]


def events_of(moves: list[Move], seat: int | None) -> list[Event]:
    return [event for move in moves for event in visible(move.events, seat)]


def is_closed(table: Table) -> bool:
    """Whether the log still holds something that somebody must not know."""
    return table.is_todays or ((table.is_open or table.is_sealed) and table.engine.has_secrets)


def refuse_closed(table: Table) -> None:
    if table.is_todays:
        raise Problem("forbidden", _("The game of the day opens to view when the day is over."))
    if is_closed(table) and table.is_sealed:
        raise Problem(
            "forbidden",
            _("A moderator stopped this game. Its record opens once it cannot be resumed."),
        )
    if is_closed(table):
        raise Problem(
            "forbidden", _("The record opens when the game is over: it holds hidden cards.")
        )


def record(table: Table) -> Json:
    """The game record. Callers check `refuse_closed` before showing it."""
    fairness: dict[str, Any] = {"commitment": chance.commitment(table.seed)}
    if not (table.is_open or table.is_sealed or table.is_todays):
        fairness["seed"] = table.seed
    if table.day:
        fairness["day"] = table.day.isoformat()
    if table.same_cards_id:
        fairness["same_cards"] = table.same_cards_id
    return {
        "format": records.FORMAT,
        "game": table.game,
        "rules": table.rules,
        "seats": table.seat_count,
        "options": table.options,
        "id": table.code,
        "date": timezone.localtime(table.created_at).isoformat(timespec="seconds"),
        "players": [look.name for look in looks_of(rows.seats_of(table))],
        **fairness,
        "log": [
            entry | {"by": actor} if "move" in entry and actor in FOR_A_PERSON else entry
            for entry, actor in _entries(table.pk)
        ],
    }


@Prepared
def _entries(table: Any) -> QuerySet[Move, tuple[Json, str]]:
    return Move.objects.filter(table=table).order_by("index").values_list("entry", "actor")
