"""What a released main stored opens whole, goes on, and rebuilds to the same ratings."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.harness.site import Site
from tests.operations.conftest import postgres  # noqa: F401

STORED = Path(__file__).with_name("fc52c8b.sqlite3.gz")
RATINGS = "SELECT ladder, period, user_id, mu, sigma, shown, games FROM ladder_rating ORDER BY id"
SCRIPT = f"""
import json
from django.core.management import call_command
from django.db import connection
from tests.released import upgrade
if connection.vendor == "postgresql":
    upgrade.copy_to_postgres()
call_command("migrate", verbosity=0)
upgrade.open_everything()
call_command("rebuild_ladder")
with connection.cursor() as cursor:
    cursor.execute("{RATINGS}")
    print(json.dumps(cursor.fetchall()))
upgrade.go_on()
call_command("verify_logs")
call_command("rebuild_ladder")
"""


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_released_games_open_go_on_and_rebuild_to_the_same_ratings(tmp_path, request, database):
    file = tmp_path / "kon.sqlite3"
    file.write_bytes(gzip.decompress(STORED.read_bytes()))
    with closing(sqlite3.connect(file)) as released:
        ratings = [list(row) for row in released.execute(RATINGS)]
    assert len({row[0] for row in ratings}) == 8
    where = {"DATABASE_URL": request.getfixturevalue(database).url} if database != "sqlite" else {}
    rebuilt, after, verified, rebuilt_again = Site(tmp_path, **where).python(SCRIPT).splitlines()
    assert json.loads(after) == ratings
    assert rebuilt.endswith("; 0 rows differed.")
    assert verified.endswith("logs pass the referee.")
    assert rebuilt_again.endswith("; 0 rows differed.")
