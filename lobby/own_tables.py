"""A player's unfinished games, as their front page shows them."""

import hashlib
from typing import Any

from django.db.models import QuerySet
from django.utils.timesince import timeuntil

from accounts.models import User
from core.prepared import Prepared
from core.types import Json
from friends import challenges
from games.models import OPEN, Status, Table
from games.tables.characters import looks_of
from games.tables.terms import terms_of
from games.tables.unfinished import unfinished

STATE = "own-tables"


@Prepared
def _seqs(user: Any) -> QuerySet[Table, Any]:
    tables = Table.objects.filter(seats__user=user, status__in=OPEN)
    return tables.order_by("pk").values_list("code", "seq")


def version(user: User) -> Json:
    """Every page gets this, so it is one small query. The front page fetches what has changed."""
    return _version_of(_seqs(user.pk))


def _version_of(tables: list[tuple[Any, ...]]) -> Json:
    return {"version": hashlib.sha256(repr(tables).encode()).hexdigest()[:16]}


def context(user: User) -> Json:
    # The version is read first, so that a move in between makes the page fetch again.
    tables = _seqs(user.pk)
    return _version_of(tables) | {"own_tables": _rows(user) if tables else []}


def _rows(user: User) -> list[Json]:
    rows, snapshots = [], unfinished(user)
    # A challenge that waits for its answer is listed with the challenges.
    any_waits = any(each.table.status == Status.WAITING for each in snapshots)
    challenged = set(
        challenges.open_from(user).values_list("table", flat=True) if any_waits else ()
    )
    for snapshot in (each for each in snapshots if each.table.pk not in challenged):
        own, mine = snapshot.own_seat(user), snapshot.waits_on(user)
        is_slow = snapshot.table.time_control.is_slow
        deadline = snapshot.clock.deadline(own.index) if own and mine and is_slow else None
        rows.append(
            {
                "table": snapshot.table,
                "rivals": [
                    look
                    for seat, look in zip(snapshot.seats, looks_of(snapshot.seats), strict=True)
                    if seat != own
                ],
                "terms": terms_of(snapshot.table),
                "my_turn": mine,
                "only_bots": all(seat.bot or seat == own for seat in snapshot.seats),
                "time_left": deadline and timeuntil(deadline, snapshot.now, depth=1),
            }
        )
    return rows
