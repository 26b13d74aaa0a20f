"""The migration step that makes the database itself refuse to change a log's rows.

SQLite drops a table's triggers when a migration rebuilds it, so such a migration repeats this.
"""

from typing import Any

from django.db import migrations


def refuse_updates(*tables: str) -> migrations.RunPython:
    def create(apps: Any, editor: Any) -> None:
        postgres = editor.connection.vendor == "postgresql"
        if postgres:
            editor.execute(
                "CREATE OR REPLACE FUNCTION refuse_update() RETURNS trigger LANGUAGE plpgsql "
                "AS $$ BEGIN RAISE EXCEPTION 'The log is append-only.'; END $$"
            )
        for table in tables:
            action = (
                "EXECUTE FUNCTION refuse_update()"
                if postgres
                else "BEGIN SELECT RAISE(ABORT, 'The log is append-only.'); END"
            )
            editor.execute(f"CREATE TRIGGER {table}_fixed BEFORE UPDATE ON {table} {action}")

    def drop(apps: Any, editor: Any) -> None:
        for table in tables:
            where = f" ON {table}" if editor.connection.vendor == "postgresql" else ""
            editor.execute(f"DROP TRIGGER IF EXISTS {table}_fixed{where}")

    return migrations.RunPython(create, drop)
