"""Makes the database itself refuse to change or delete a log's rows.

SQLite drops a table's triggers when a migration rebuilds it, so such a migration repeats
`refuse_updates`. The triggers against deleting are put back after every `migrate`.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.apps import apps
from django.db import connections, migrations

from games.models import AppendOnly

POSTGRES_FUNCTION = (
    "CREATE OR REPLACE FUNCTION refuse_update() RETURNS trigger LANGUAGE plpgsql "
    "AS $$ BEGIN RAISE EXCEPTION 'The log is append-only.'; END $$"
)


def _trigger(connection: Any, name: str, events: str, table: str) -> str:
    action = (
        "EXECUTE FUNCTION refuse_update()"
        if connection.vendor == "postgresql"
        else "BEGIN SELECT RAISE(ABORT, 'The log is append-only.'); END"
    )
    return f"CREATE TRIGGER {name} BEFORE {events} ON {table} {action}"


def refuse_updates(*tables: str) -> migrations.RunPython:
    def create(apps: Any, editor: Any) -> None:
        if editor.connection.vendor == "postgresql":
            editor.execute(POSTGRES_FUNCTION)
        for table in tables:
            editor.execute(_trigger(editor.connection, f"{table}_fixed", "UPDATE", table))

    def drop(apps: Any, editor: Any) -> None:
        for table in tables:
            where = f" ON {table}" if editor.connection.vendor == "postgresql" else ""
            editor.execute(f"DROP TRIGGER IF EXISTS {table}_fixed{where}")

    return migrations.RunPython(create, drop)


def protect_after_migrating(using: str, **signal: Any) -> None:
    _set_guards(connections[using], on=True)


@contextmanager
def unprotected(using: str = "default") -> Iterator[None]:
    """For emptying the whole database, which is the one way in which a log is ever deleted."""
    _set_guards(connections[using], on=False)
    try:
        yield
    finally:
        _set_guards(connections[using], on=True)


def _set_guards(connection: Any, on: bool) -> None:
    logs = {model._meta.db_table for model in apps.get_models() if issubclass(model, AppendOnly)}
    postgres = connection.vendor == "postgresql"
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT tgname FROM pg_trigger"
            if postgres
            else "SELECT name FROM sqlite_master WHERE type = 'trigger'"
        )
        existing = {name for (name,) in cursor.fetchall()}
        if postgres and on and not {f"{table}_kept" for table in logs} <= existing:
            cursor.execute(POSTGRES_FUNCTION)
        for table in sorted(logs.intersection(connection.introspection.table_names(cursor))):
            if on and f"{table}_kept" not in existing:
                events = "DELETE OR TRUNCATE" if postgres else "DELETE"
                cursor.execute(_trigger(connection, f"{table}_kept", events, table))
            elif not on:
                where = f" ON {table}" if postgres else ""
                cursor.execute(f"DROP TRIGGER IF EXISTS {table}_kept{where}")
