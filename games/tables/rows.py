"""A table's rows: reading them, locking them, and writing what an edit has changed.

The lock and the writes are plain SQL, as the ORM would compile them again for every move.
"""

import time
from collections.abc import Collection, Iterable, Iterator, Mapping
from datetime import UTC
from functools import cache, lru_cache
from itertools import chain, groupby
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar

import orjson
from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models import QuerySet
from django.db.models.base import ModelState

from core.prepared import Prepared
from games.engine import packing
from games.models import PackedJSONField, Pulse, Seat, Table
from games.tables.outages import stored_pulse

MEMORY_SECONDS = 300
MOST_JOINED = 50
"""Playing on copies a whole log, and PostgreSQL takes at most 65,535 values in a statement."""
# It also reads all that changes without a new revision: presence, and the pulse.
LOCK = """
SELECT t.code, t.revision, s.seen_at, s.dropped, p.at, p.downtime, p.outage_ended_at
FROM games_table t LEFT JOIN games_seat s ON s.table_id = t.id LEFT JOIN games_pulse p ON p.id = 1
WHERE t.code IN ({}) ORDER BY t.code, s."index"
"""
ROW_LOCK = "FOR NO KEY UPDATE OF t"
"""The weaker lock lets chat and reports refer to the row meanwhile."""

Statement = tuple[str, list[Any]]
Row = TypeVar("Row", bound=models.Model)


class Rows(NamedTuple):
    table: Table
    seats: list[Seat]
    pulse: Pulse | None
    named: dict[bytes, dict[str, str]]
    """The frames' lists of players, which last for as long as these users are not read again."""


@Prepared
def tables_named(code: Any) -> QuerySet[Table]:
    return Table.objects.filter(code=code)


@Prepared
def _seats(table: Any, revision: Any) -> QuerySet[Seat]:
    return Seat.objects.filter(table=table, table__revision=revision).select_related("user")


@Prepared
def _seats_at(tables: Any) -> QuerySet[Seat]:
    return Seat.objects.filter(table__in=tables).select_related("user")


def with_seats(tables: Iterable[Table]) -> list[Table]:
    """The tables of a list, each with its `seat_list` read."""
    found = {table.pk: table for table in tables}
    for table in found.values():
        table.seat_list = []
    for seat in _seats_at(list(found)) if found else ():
        seat.table = found[seat.table_id]
        seat.table.seat_list.append(seat)
    return list(found.values())


def seats_of(table: Table) -> list[Seat]:
    """As they are now, with their users."""
    return with_seats([table])[0].seat_list


def read(code: str) -> Rows | None:
    while tables := tables_named(code):
        table = tables[0]
        seats = _seats(table.pk, table.revision)
        # Otherwise the table changed between the two reads.
        if seats or [again.revision for again in tables_named(code)] == [table.revision]:
            for seat in seats:
                seat.table = table
            return Rows(table, seats, stored_pulse.first(), {})
    return None


def lock(code: str, known: Rows | None = None) -> Rows | None:
    """Lock a table and read it, unless the rows that are known are still its latest."""
    return _latest(code, known, _locked([code], ROW_LOCK))


def lock_free(codes: Collection[str], known: Mapping[str, Rows]) -> Iterator[Rows]:
    """The same for several, without those that somebody else holds."""
    for code, found in groupby(_locked(codes, f"{ROW_LOCK} SKIP LOCKED"), itemgetter(0)):
        if rows := _latest(code, known.get(code), list(found)):
            yield rows


def _locked(codes: Collection[str], row_lock: str) -> list[Any]:
    connection = connections[DEFAULT_DB_ALIAS]
    # SQLite has locked the whole file.
    clause = row_lock if connection.vendor == "postgresql" else ""
    statement = LOCK.format(", ".join(["%s"] * len(codes))) + clause
    return list(_execute(connection, statement, [list(codes)]).fetchall())


def _latest(code: str, known: Rows | None, found: list[Any]) -> Rows | None:
    # A table that came free while it was being skipped lacks its first seats.
    if not (known and len(found) == len(known.seats) and found[0][1] == known.table.revision):
        return read(code)
    # Whoever saved these rows may still be showing them.
    table, seats = _copy(known.table), list(map(_copy, known.seats))
    for seat, (_code, _revision, seen_at, dropped, *_pulse) in zip(seats, found, strict=True):
        seat._state.fields_cache["table"] = table
        seat.seen_at, seat.dropped = _aware(seen_at), dropped
    at, downtime, outage_ended_at = found[0][4:]
    pulse = at and Pulse(1, _aware(at), downtime, _aware(outage_ended_at))
    return Rows(table, seats, pulse, known.named)


def _copy(row: Row) -> Row:
    """As `copy.copy` does, which goes the way of pickling and takes five times as long."""
    twin, state = object.__new__(type(row)), ModelState()
    state.__dict__ = vars(row._state) | {"fields_cache": row._state.fields_cache.copy()}
    twin.__dict__ = vars(row) | {"_state": state}
    return twin


def _aware(moment: Any) -> Any:
    """SQLite stores UTC without saying so."""
    return moment.replace(tzinfo=UTC) if moment and not moment.tzinfo else moment


def memory() -> dict[str, Rows]:
    """Live games as this process last saved them. It empties itself, so that it stays small."""
    return _memory_of(time.monotonic() // MEMORY_SECONDS)


@lru_cache(maxsize=1)
def _memory_of(period: float) -> dict[str, Rows]:
    return {}


def statements(
    changes: Iterable[tuple[models.Model, Collection[str]]], new: Iterable[models.Model]
) -> list[Statement]:
    """To update these fields and insert these rows, whose ids are not read back."""
    connection = connections[DEFAULT_DB_ALIAS]

    def stored(row: models.Model, names: Iterable[str]) -> list[Any]:
        fields, values = _fields(type(row)), vars(row)
        return [_stored(fields[name], values[name], connection) for name in names]

    made: list[Statement] = []
    for row, changed in changes:
        places = ", ".join([f'"{name}" = %s' for name in changed])
        update = f"UPDATE {row._meta.db_table} SET {places} WHERE id = %s"
        made.append((update, [*stored(row, changed), row.pk]))
    for row in new:
        names = _fields(type(row))
        columns, places = '", "'.join(names), ", ".join(["%s"] * len(names))
        insert = f'INSERT INTO {row._meta.db_table} ("{columns}") VALUES ({places})'
        made.append((insert, stored(row, names)))
    return list(joined(made)) if connection.vendor == "postgresql" else made


def _stored(field: "models.Field[Any, Any]", value: Any, connection: Any) -> Any:
    if value is None or type(value) is int:
        return value
    if isinstance(field, models.JSONField):
        packed = packing.stored(value) if isinstance(field, PackedJSONField) else value
        return orjson.dumps(packed).decode()
    return field.get_db_prep_save(value, connection)


def write(made: Iterable[Statement]) -> None:
    """Statements that read alike are sent together."""
    connection, alike = connections[DEFAULT_DB_ALIAS], dict[str, list[list[Any]]]()
    for statement, parameters in made:
        alike.setdefault(statement, []).append(parameters)
    for statement, runs in alike.items():
        _execute(connection, statement, runs)


def joined(statements: list[Statement]) -> Iterator[Statement]:
    """As one statement they share one round trip."""
    for first in range(0, len(statements), MOST_JOINED):
        texts, parameters = zip(*statements[first : first + MOST_JOINED], strict=True)
        steps = ", ".join([f"step{number} AS ({text})" for number, text in enumerate(texts[:-1])])
        yield f"WITH {steps} {texts[-1]}" if steps else texts[-1], [*chain(*parameters)]


def _execute(connection: Any, statement: str, runs: list[list[Any]]) -> Any:
    """Django's cursor has PostgreSQL plan a statement each time. Psycopg's own prepares it."""
    if connection.vendor == "postgresql":
        connection.ensure_connection()
        cursor, statement = _cursor(connection.connection, statement)
    else:
        cursor = connection.cursor()
    with connection.wrap_database_errors:
        if len(runs) == 1:
            cursor.execute(statement, runs[0])
        else:
            cursor.executemany(statement, runs)
    return cursor


@lru_cache(maxsize=200)
def _cursor(connection: Any, statement: str) -> tuple[Any, str]:
    """A cursor that is given the very same string again keeps its adapters."""
    import psycopg

    cursor = psycopg.Cursor(connection)
    # Django reads a time that comes as text in plain Python.
    cursor.format = psycopg.pq.Format.BINARY
    return cursor, statement


@cache
def _fields(model: type[models.Model]) -> dict[str, "models.Field[Any, Any]"]:
    return {field.attname: field for field in model._meta.fields if not field.primary_key}
