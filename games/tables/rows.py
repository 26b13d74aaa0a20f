"""A table's rows: reading them, locking them, and writing what an edit has changed.

The lock and the writes are plain SQL, as the ORM would compile them again for every move.
"""

import copy
import time
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC
from functools import cache, lru_cache
from itertools import chain
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models import QuerySet

from core.prepared import Prepared
from games.models import Pulse, Seat, Table
from games.tables.outages import stored_pulse

MEMORY_SECONDS = 60
MOST_JOINED = 50
"""Playing on copies a whole log, and PostgreSQL takes at most 65,535 values in a statement."""
# It also reads all that changes without a new revision: presence, and the pulse.
LOCK = """
SELECT t.revision, s.seen_at, s.dropped, p.at, p.downtime, p.outage_ended_at FROM games_table t
LEFT JOIN games_seat s ON s.table_id = t.id LEFT JOIN games_pulse p ON p.id = 1
WHERE t.code = %s ORDER BY s."index"
"""

Statement = tuple[str, list[Any]]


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
    connection = connections[DEFAULT_DB_ALIAS]
    # The weaker lock lets chat and reports refer to the row meanwhile. SQLite locks the file.
    clause = "FOR NO KEY UPDATE OF t" if connection.vendor == "postgresql" else ""
    found = _execute(connection, LOCK + clause, [code]).fetchall()
    if not (known and found and found[0][0] == known.table.revision):
        return read(code)
    # Whoever saved these rows may still be showing them.
    table, seats = copy.copy(known.table), list(map(copy.copy, known.seats))
    for seat, (_revision, seen_at, dropped, *_pulse) in zip(seats, found, strict=True):
        seat.table, seat.seen_at, seat.dropped = table, _aware(seen_at), dropped
    at, downtime, outage_ended_at = found[0][3:]
    pulse = at and Pulse(1, _aware(at), downtime, _aware(outage_ended_at))
    return Rows(table, seats, pulse, known.named)


def _aware(moment: Any) -> Any:
    """SQLite stores UTC without saying so."""
    return moment.replace(tzinfo=UTC) if moment and not moment.tzinfo else moment


def memory() -> dict[str, Rows]:
    """Live games as this process last saved them. It empties itself, so that it stays small."""
    return _memory_of(time.monotonic() // MEMORY_SECONDS)


@lru_cache(maxsize=1)
def _memory_of(period: float) -> dict[str, Rows]:
    return {}


def write(
    changes: Iterable[tuple[models.Model, Mapping[str, Any]]], new: Iterable[models.Model]
) -> None:
    """Update these values and insert these rows, whose ids are not read back."""
    connection = connections[DEFAULT_DB_ALIAS]

    def stored(row: models.Model, names: Iterable[str]) -> list[Any]:
        fields = _fields(type(row))
        return [fields[name].get_db_prep_save(getattr(row, name), connection) for name in names]

    statements: list[Statement] = []
    for row, values in changes:
        places = ", ".join([f'"{name}" = %s' for name in values])
        update = f"UPDATE {row._meta.db_table} SET {places} WHERE id = %s"
        statements.append((update, [*stored(row, values), row.pk]))
    for row in new:
        names = _fields(type(row))
        columns, places = '", "'.join(names), ", ".join(["%s"] * len(names))
        insert = f'INSERT INTO {row._meta.db_table} ("{columns}") VALUES ({places})'
        statements.append((insert, stored(row, names)))
    for statement in joined(statements) if connection.vendor == "postgresql" else statements:
        _execute(connection, *statement)


def joined(statements: list[Statement]) -> Iterator[Statement]:
    """As one statement they share one round trip."""
    for first in range(0, len(statements), MOST_JOINED):
        texts, parameters = zip(*statements[first : first + MOST_JOINED], strict=True)
        steps = ", ".join([f"step{number} AS ({text})" for number, text in enumerate(texts[:-1])])
        yield f"WITH {steps} {texts[-1]}" if steps else texts[-1], [*chain(*parameters)]


def _execute(connection: Any, statement: str, parameters: list[Any]) -> Any:
    """Django's cursor has PostgreSQL plan a statement each time. Psycopg's own prepares it."""
    if connection.vendor != "postgresql":
        cursor = connection.cursor()
        cursor.execute(statement, parameters)
        return cursor
    connection.ensure_connection()
    with connection.wrap_database_errors:
        cursor, statement = _cursor(connection.connection, statement)
        # Django reads a time that comes as text in plain Python.
        return cursor.execute(statement, parameters, binary=True)


@lru_cache(maxsize=200)
def _cursor(connection: Any, statement: str) -> tuple[Any, str]:
    """A cursor that is given the very same string again keeps its adapters."""
    import psycopg

    return psycopg.Cursor(connection), statement


@cache
def _fields(model: type[models.Model]) -> dict[str, "models.Field[Any, Any]"]:
    return {field.attname: field for field in model._meta.fields if not field.primary_key}
