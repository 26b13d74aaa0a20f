"""The statements of every move, as plain SQL built from the models' own fields.

Through the ORM, compiling them again for each move took over half of its processor time, and
each round trip to PostgreSQL costs about as much as the rules do.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import psycopg
from django.db import connections, models

from accounts.models import User
from games.models import Pulse, Seat, Table

ALIAS = "default"
Change = tuple[models.Model, Mapping[str, Any]]
Statement = tuple[str, list[Any]]


class Rows(NamedTuple):
    table: Table
    seats: list[Seat]
    pulse: Pulse | None


def on_postgres() -> bool:
    return connections[ALIAS].vendor == "postgresql"


def lock(code: str) -> None:
    # The weaker lock lets chat and reports refer to the row meanwhile. SQLite locks the file.
    if on_postgres():
        _run("SELECT 1 FROM games_table WHERE code = %s FOR NO KEY UPDATE", [code])


def read_rows(code: str) -> Rows | None:
    """A table, its seats in order with their users, and the site's pulse, as of one moment."""
    found = _run(
        f"SELECT {_columns(Table)}, {_columns(Seat)}, {_columns(User)}, {_columns(Pulse)} "
        "FROM games_table LEFT JOIN games_pulse ON games_pulse.id = 1 "
        "LEFT JOIN games_seat ON table_id = games_table.id "
        'LEFT JOIN accounts_user ON accounts_user.id = user_id WHERE code = %s ORDER BY "index"',
        [code],
    )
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
            seat._state.fields_cache.update(table=table, user=user)
            seats.append(seat)
    return Rows(table, seats, pulse)


def write(changes: Sequence[Change], new: Sequence[models.Model]) -> None:
    """For a locked table. The ids of new rows are not read back."""
    for statement, values in (*(_update(*change) for change in changes), *map(_insert, new)):
        _run(statement, values)


def write_unless_changed(
    revision: int, changes: Sequence[Change], new: Sequence[models.Model]
) -> bool:
    """All or nothing, in one statement. The first change is the table's own."""
    (first, values), *others = (*(_update(*change) for change in changes), *map(_insert, new))
    parts = [f"won AS ({first} AND revision = %s RETURNING 1)"]
    values.append(revision)
    for number, (statement, more) in enumerate(others):
        joint = "AND" if statement.startswith("UPDATE") else "WHERE"
        parts.append(f"part{number} AS ({statement} {joint} EXISTS (SELECT 1 FROM won))")
        values += more
    return bool(_run(f"WITH {', '.join(parts)} SELECT 1 FROM won", values))


def _update(row: models.Model, values: Mapping[str, Any]) -> Statement:
    fields, connection = _fields(type(row)), connections[ALIAS]
    changes = ", ".join(f'"{name}" = %s' for name in values)
    prepared = [fields[name].get_db_prep_save(value, connection) for name, value in values.items()]
    return f"UPDATE {row._meta.db_table} SET {changes} WHERE id = %s", [*prepared, row.pk]


def _insert(row: models.Model) -> Statement:
    connection = connections[ALIAS]
    fields = {name: field for name, field in _fields(type(row)).items() if name != "id"}
    names, places = ", ".join(f'"{name}"' for name in fields), ", ".join(["%s"] * len(fields))
    values = [f.get_db_prep_save(getattr(row, name), connection) for name, f in fields.items()]
    return f"INSERT INTO {row._meta.db_table} ({names}) SELECT {places}", values


def _run(statement: str, values: list[Any]) -> list[tuple[Any, ...]]:
    connection = connections[ALIAS]
    connection.ensure_connection()
    # Django's own cursor cannot prepare, so PostgreSQL would plan each statement afresh.
    cursor: Any = psycopg.Cursor(connection.connection) if on_postgres() else connection.cursor()
    with connection.wrap_database_errors, cursor:
        cursor.execute(statement, values)
        return list(cursor.fetchall()) if statement.startswith(("SELECT", "WITH")) else []


@cache
def _fields(model: type[models.Model]) -> dict[str, Any]:
    return {field.attname: field for field in model._meta.concrete_fields}


@cache
def _columns(model: type[models.Model]) -> str:
    return ", ".join(f'{model._meta.db_table}."{name}"' for name in _fields(model))


@cache
def _reader(model: type[models.Model]) -> Callable[[Sequence[Any]], Any]:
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
        return model.from_db(ALIAS, names, values)

    return read
