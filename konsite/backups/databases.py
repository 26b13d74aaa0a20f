"""Copying each kind of database out and back in. A load that fails changes nothing."""

import contextlib
import io
import os
import re
import shutil
import sqlite3
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import CommandError, call_command
from django.core.management.commands import migrate
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction
from django.db.utils import ConnectionHandler

from background.database import libpq_parameters
from games.models import OpenedFile, OpenedPiece
from konsite import environment
from konsite.models import Machine

TEMPORARY = (Machine, OpenedFile, OpenedPiece)
SESSION_SET_UP = re.compile(rb"SET \w+ = |SELECT pg_catalog\.set_config|\\")
"""What pg_restore prepares for psql. A newer one names settings that an older server lacks."""


def dump(file: Path) -> None:
    """It reads one snapshot, so play goes on meanwhile."""
    if connection.vendor == "sqlite":
        connection.cursor().execute("VACUUM INTO %s", [str(file)])
        return
    from psycopg.conninfo import make_conninfo

    given = libpq_parameters()
    # Other users of the machine can read a command's arguments.
    password = {"PGPASSWORD": given.pop("password")} if given.get("password") else {}
    source = f"--dbname={make_conninfo(**given)}"
    options = ["--no-password", "--format=custom", f"--file={file}"]
    left_out = [f"--exclude-table-data={model._meta.db_table}" for model in TEMPORARY]
    _run("pg_dump", source, *options, *left_out, **password)


def prepare(vendor: str, copy: Path) -> Path:
    """Do all that needs no change to the site, and return the file for `load`."""
    if vendor == "postgresql":
        if connection.vendor != vendor:
            raise CommandError("This is a backup of PostgreSQL: set DATABASE_URL to one.")
        script = copy.with_suffix(".sql")
        _run("pg_restore", "--no-owner", "--no-privileges", f"--file={script}", str(copy))
        return script
    try:
        with contextlib.closing(sqlite3.connect(copy)) as opened:
            (verdict,) = opened.execute("PRAGMA quick_check").fetchone()
    except sqlite3.Error as error:
        verdict = str(error)
    if verdict != "ok":
        raise CommandError(f"The database in the backup is damaged: {verdict}")
    with as_default(environment.sqlite(copy)):
        call_command("migrate", verbosity=0, skip_checks=True)
    return copy


def load(vendor: str, prepared: Path) -> None:
    """Replace all that the database holds, in one rename or one transaction."""
    if connection.vendor == "sqlite":
        connection.close()
        target, *journals = sqlite_files()
        draft = Path(f"{target}.restoring")
        try:
            shutil.copyfile(prepared, draft)
            with draft.open("r+b") as written:
                os.fsync(written.fileno())
            # A journal that was left behind would be played into the new file.
            for journal in journals:
                journal.unlink(missing_ok=True)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
        return
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL statement_timeout = 0")
        for table in connection.introspection.table_names():
            cursor.execute(f"DROP TABLE {connection.ops.quote_name(table)} CASCADE")
        cursor.execute("DROP FUNCTION IF EXISTS refuse_update")
        if vendor == "postgresql":
            _play(prepared)
        call_command(_MigrateInOneTransaction(), verbosity=0, skip_checks=True)
        if vendor == "sqlite":
            connection.check_constraints()
            call_command("import_sqlite", prepared, stdout=io.StringIO())
        cursor.execute("ANALYZE")


def sqlite_files() -> list[Path]:
    return [Path(f"{connection.settings_dict['NAME']}{end}") for end in ("", "-wal", "-shm")]


def is_damage(error: DatabaseError) -> bool:
    code = getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


@contextlib.contextmanager
def as_default(database: dict[str, Any]) -> Iterator[None]:
    """Migrations read and write the default database, whichever one they are told to migrate."""
    usual = connections[DEFAULT_DB_ALIAS]
    other = ConnectionHandler({DEFAULT_DB_ALIAS: database})[DEFAULT_DB_ALIAS]
    connections[DEFAULT_DB_ALIAS] = other
    try:
        yield
    finally:
        connections[DEFAULT_DB_ALIAS] = usual
        other.close()


class _MigrateInOneTransaction(migrate.Command):
    def migration_progress_callback(self, *progress: Any, **more: Any) -> None:
        # PostgreSQL alters no table while checks of its changed rows are put off.
        connection.check_constraints()


def _play(script: Path) -> None:
    """pg_restore and psql would load it on a connection of their own, outside our transaction."""
    statements = b""
    with script.open("rb") as lines, connection.wrap_database_errors:
        cursor = connection.connection.cursor()
        for line in lines:
            if line.startswith(b"COPY "):
                cursor.execute(statements, prepare=False)
                statements = b""
                with cursor.copy(line) as copy:
                    for row in lines:
                        if row.rstrip() == b"\\.":
                            break
                        copy.write(row)
            elif not SESSION_SET_UP.match(line):
                statements += line
        cursor.execute(statements, prepare=False)


def _run(name: str, *arguments: str, **variables: str) -> None:
    program = shutil.which(name)
    if program is None:
        raise CommandError(f"{name} is not on PATH. Install PostgreSQL's client programs.")
    done = subprocess.run(
        [program, *arguments], env=os.environ | variables, capture_output=True, text=True
    )
    if done.returncode:
        raise CommandError(f"{name} failed: {done.stderr.strip()}")
