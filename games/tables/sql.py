"""The statements of every move, as plain SQL built from the models' own fields.

Through the ORM, compiling them again for each move took over half of its processor time, and
each round trip to PostgreSQL costs about as much as the rules do.
"""

from collections.abc import Callable, Mapping, Sequence
from datetime import date, datetime
from functools import cache
from typing import Any, NamedTuple

import orjson
import psycopg
from django.db import connections, models
from django.db.models.base import ModelState

from accounts.models import User
from games.models import PackedJSONField, Pulse, Seat, Table

ALIAS = "default"
Change = tuple[models.Model, Mapping[str, Any]]
Statement = tuple[str, list[Any]]
Model = type[models.Model]

# One value rather than a row for each seat, which would each repeat the position. It has no
# joins, whose plans go wrong while a table that has grown quickly waits for its statistics.
READ_AS_JSON = """
SELECT json_build_array(
    t,
    ARRAY(
        SELECT json_build_array(s, (SELECT u FROM accounts_user u WHERE u.id = s.user_id))
        FROM games_seat s WHERE s.table_id = t.id ORDER BY s."index"
    ),
    (SELECT p FROM games_pulse p WHERE p.id = 1)
)::text FROM games_table t WHERE t.code = %s"""


class Rows(NamedTuple):
    table: Table
    seats: list[Seat]
    pulse: Pulse | None


@cache
def on_postgres() -> bool:
    return connections[ALIAS].vendor == "postgresql"


def lock(code: str) -> None:
    # The weaker lock lets chat and reports refer to the row meanwhile. SQLite locks the file.
    if on_postgres():
        _run("SELECT 1 FROM games_table WHERE code = %s FOR NO KEY UPDATE", [code])


def read_rows(code: str) -> Rows | None:
    """A table, its seats in order with their users, and the site's pulse, as of one moment."""
    if not on_postgres():
        return _read_joined(code)
    found = _run(READ_AS_JSON, [code])
    return rows_of_json(found[0][0]) if found else None


def rows_of_json(answer: str | bytes) -> Rows:
    stored, sitters, pulse = orjson.loads(answer)
    table = _of_json(Table, stored)
    seats = [
        _seated(_of_json(Seat, seat), table, user and _of_json(User, user))
        for seat, user in sitters
    ]
    return Rows(table, seats, pulse and _of_json(Pulse, pulse))


def write(changes: Sequence[Change], new: Sequence[models.Model]) -> None:
    """For a locked table. The ids of new rows are not read back."""
    for statement, values in (*(_update(*change) for change in changes), *map(_insert, new)):
        _run(statement, values)


def write_unless_changed(
    revision: int, changes: Sequence[Change], new: Sequence[models.Model]
) -> bool:
    return bool(_run(*conditional_write(revision, changes, new)))


def conditional_write(
    revision: int, changes: Sequence[Change], new: Sequence[models.Model]
) -> Statement:
    """All or nothing, in one statement that gives a row if it wrote. The table's change leads."""
    (first, values), *others = (*(_update(*change) for change in changes), *map(_insert, new))
    values.append(str(revision))
    for _statement, more in others:
        values += more
    return _combined(first, *(statement for statement, _more in others)), values


@cache
def _combined(first: str, *others: str) -> str:
    parts = [f"won AS ({first} AND revision = %s RETURNING 1)"]
    for number, statement in enumerate(others):
        joint = "AND" if statement.startswith("UPDATE") else "WHERE"
        parts.append(f"part{number} AS ({statement} {joint} EXISTS (SELECT 1 FROM won))")
    return f"WITH {', '.join(parts)} SELECT 1 FROM won"


def mark_seen(seats: list[int], now: datetime, dropped: bool) -> None:
    if not on_postgres():
        Seat.objects.filter(pk__in=seats).update(seen_at=now, dropped=dropped)
        return
    # Waiting for a seat that a move holds could deadlock, and that seat is seen anyway.
    # Each is fetched by its key, whatever the planner believes of the table's size.
    _run(
        "UPDATE games_seat SET seen_at = %s, dropped = %s WHERE id = ANY(ARRAY("
        "SELECT (SELECT id FROM games_seat WHERE id = wanted FOR NO KEY UPDATE SKIP LOCKED) "
        "FROM unnest(%s::bigint[]) AS wanted))",
        [now, dropped, seats],
    )


def _update(row: models.Model, values: Mapping[str, Any]) -> Statement:
    writers = _writers(type(row))
    prepared = [writers[name](value) for name, value in (*values.items(), ("id", row.pk))]
    return _update_text(row._meta.db_table, *values), prepared


@cache
def _update_text(table: str, *names: str) -> str:
    changes = ", ".join(f'"{name}" = %s' for name in names)
    return f"UPDATE {table} SET {changes} WHERE id = %s"


def _insert(row: models.Model) -> Statement:
    values, writers = vars(row), _writers(type(row))
    prepared = [write(values[name]) for name, write in writers.items() if name != "id"]
    return _insert_text(type(row)), prepared


@cache
def _insert_text(model: Model) -> str:
    names = [f'"{name}"' for name in _fields(model) if name != "id"]
    places = ", ".join(["%s"] * len(names))
    return f"INSERT INTO {model._meta.db_table} ({', '.join(names)}) SELECT {places}"


@cache
def _writers(model: Model) -> dict[str, Callable[[Any], Any]]:
    return {name: _writer(field) for name, field in _fields(model).items()}


def _writer(field: "models.Field[Any, Any]") -> Callable[[Any], Any]:
    """PostgreSQL gets every value as text, and takes its type from the column."""
    if not on_postgres():
        return lambda value: field.get_db_prep_save(value, connections[ALIAS])
    if isinstance(field, PackedJSONField):
        return lambda value: orjson.dumps(field.packed(value)).decode()
    if isinstance(field, models.JSONField):
        return lambda value: None if value is None else orjson.dumps(value).decode()
    return lambda value: None if value is None else str(value)


def _run(statement: str, values: list[Any]) -> list[tuple[Any, ...]]:
    connection = connections[ALIAS]
    connection.ensure_connection()
    # Django's own cursor cannot prepare, so PostgreSQL would plan each statement afresh.
    cursor: Any = psycopg.Cursor(connection.connection) if on_postgres() else connection.cursor()
    with connection.wrap_database_errors, cursor:
        cursor.execute(statement, values)
        return list(cursor.fetchall()) if cursor.description else []


@cache
def _fields(model: Model) -> dict[str, Any]:
    return {field.attname: field for field in model._meta.concrete_fields}


def _instance(model: Model, values: dict[str, Any]) -> Any:
    """As `Model.from_db`, without the constructor's work for each field."""
    row, state = model.__new__(model), ModelState()
    state.adding, state.db = False, ALIAS
    values["_state"] = state
    row.__dict__ = values
    return row


def _seated(seat: Seat, table: Table, user: User | None) -> Seat:
    seat._state.fields_cache = {"table": table, "user": user}
    return seat


def _of_json(model: Model, values: dict[str, Any]) -> Any:
    for name, parse in _parsers(model):
        if values[name] is not None:
            values[name] = parse(values[name])
    return _instance(model, values)


@cache
def _parsers(model: Model) -> list[tuple[str, Callable[[Any], Any]]]:
    """For the types that JSON lacks."""
    known: dict[str, Callable[[Any], Any]] = {
        "DateTimeField": datetime.fromisoformat,
        "DateField": date.fromisoformat,
        "FloatField": float,
    }
    kinds = ((name, field.get_internal_type()) for name, field in _fields(model).items())
    return [(name, known[kind]) for name, kind in kinds if kind in known]


def _read_joined(code: str) -> Rows | None:
    found = _run(_joined_text(), [code])
    if not found:
        return None
    seat_at = len(_fields(Table))
    user_at = seat_at + len(_fields(Seat))
    pulse_at = user_at + len(_fields(User))
    pulse = _reader(Pulse)(found[0][pulse_at:]) if found[0][pulse_at] is not None else None
    table, seats = _reader(Table)(found[0][:seat_at]), []
    for row in found:
        if row[seat_at] is not None:
            seat = _reader(Seat)(row[seat_at:user_at])
            user = _reader(User)(row[user_at:pulse_at]) if seat.user_id else None
            seats.append(_seated(seat, table, user))
    return Rows(table, seats, pulse)


@cache
def _joined_text() -> str:
    columns = ", ".join(
        f'{model._meta.db_table}."{name}"'
        for model in (Table, Seat, User, Pulse)
        for name in _fields(model)
    )
    return (
        f"SELECT {columns} FROM games_table LEFT JOIN games_pulse ON games_pulse.id = 1 "
        "LEFT JOIN games_seat ON table_id = games_table.id "
        'LEFT JOIN accounts_user ON accounts_user.id = user_id WHERE code = %s ORDER BY "index"'
    )


@cache
def _reader(model: Model) -> Callable[[Sequence[Any]], Any]:
    connection, names = connections[ALIAS], list(_fields(model))
    converters = [
        (index, convert, column)
        for index, column in enumerate(field.cached_col for field in _fields(model).values())
        for convert in connection.ops.get_db_converters(column)
        + column.get_db_converters(connection)
    ]

    def read(row: Sequence[Any]) -> Any:
        values = list(row)
        for index, convert, column in converters:
            values[index] = convert(values[index], column, connection)
        return _instance(model, dict(zip(names, values, strict=True)))

    return read
