"""Copying each kind of database out and back in."""

import contextlib
import os
import shutil
import sqlite3
import subprocess
from pathlib import Path

from django.core.management import CommandError
from django.db import connection
from psycopg.conninfo import make_conninfo

from background.database import libpq_parameters


def dump(file: Path) -> None:
    """It reads one snapshot, so play goes on meanwhile."""
    if connection.vendor == "postgresql":
        _run("pg_dump", "--format=custom", f"--file={file}")
    else:
        connection.cursor().execute("VACUUM INTO %s", [str(file)])


def load(file: Path) -> None:
    """Replace all that the database holds."""
    if connection.vendor == "postgresql":
        empty_postgresql()
        _run("pg_restore", "--no-owner", "--no-privileges", "--single-transaction", str(file))
        connection.cursor().execute("ANALYZE")
        return
    connection.close()
    target = Path(connection.settings_dict["NAME"])
    draft = Path(shutil.copyfile(file, f"{target}.restoring"))
    # A journal that was left behind would be played into the new file.
    for ending in ("-wal", "-shm"):
        Path(f"{target}{ending}").unlink(missing_ok=True)
    draft.replace(target)


def check(vendor: str, file: Path) -> None:
    """Refuse a copy that could not be loaded, before anything is removed for it."""
    if vendor == "postgresql":
        _run("pg_restore", "--list", str(file))
        return
    try:
        with contextlib.closing(sqlite3.connect(file)) as copy:
            (verdict,) = copy.execute("PRAGMA quick_check").fetchone()
    except sqlite3.Error as error:
        verdict = str(error)
    if verdict != "ok":
        raise CommandError(f"The database in the backup is damaged: {verdict}")


def empty_postgresql() -> None:
    tables = ", ".join(map(connection.ops.quote_name, connection.introspection.table_names()))
    with connection.cursor() as cursor:
        if tables:
            cursor.execute(f"DROP TABLE {tables} CASCADE")
        cursor.execute("DROP FUNCTION IF EXISTS refuse_update")


def _run(name: str, *arguments: str) -> None:
    given = libpq_parameters()
    # Other users of the machine can read a command's arguments.
    password = {"PGPASSWORD": given.pop("password")} if given.get("password") else {}
    command = [_program(name), "--no-password", f"--dbname={make_conninfo(**given)}", *arguments]
    done = subprocess.run(command, env=os.environ | password, capture_output=True, text=True)
    if done.returncode:
        raise CommandError(f"{name} failed: {done.stderr.strip()}")


def _program(name: str) -> str:
    if found := shutil.which(name):
        return found
    raise CommandError(f"{name} is not on PATH. Install PostgreSQL's client programs.")
