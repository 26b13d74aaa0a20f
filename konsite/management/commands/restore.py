import io
import os
import subprocess
import sys
from pathlib import Path
from typing import Any
from urllib.parse import quote

from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import DatabaseError, connection
from django.utils import timezone

from accounts.models import User
from games.models import Pulse
from games.tables.outages import LONGEST_GAP
from konsite.backups import archives, databases
from konsite.management.commands.serve import alone_on_sqlite


class Command(BaseCommand):
    help = "Put a backup into this site's database and data folder. The site must be stopped."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="even if the site has players; it is saved first"
        )

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        try:
            with alone_on_sqlite(), archives.opened(file) as (label, folder):
                copy = folder / archives.DATABASE
                if (label.vendor, connection.vendor) == ("postgresql", "sqlite"):
                    raise CommandError("This is a backup of PostgreSQL: set DATABASE_URL to one.")
                databases.check(label.vendor, copy)
                self._clear_the_way(replace)
                if label.vendor == connection.vendor:
                    databases.load(copy)
                    call_command("migrate", verbosity=0)
                else:
                    _into_postgresql(copy)
                archives.install_keys(folder)
        except (OSError, DatabaseError, subprocess.CalledProcessError) as error:
            raise CommandError(f"The restore failed: {error}") from None
        self.stdout.write(f"Restored the site as it was at {label.taken_at}.")

    def _clear_the_way(self, replace: bool) -> None:
        tables = connection.introspection.table_names()
        # On SQLite the lock tells.
        has_pulse = connection.vendor == "postgresql" and Pulse._meta.db_table in tables
        if has_pulse and Pulse.objects.filter(at__gt=timezone.now() - LONGEST_GAP).exists():
            raise CommandError("The site is running on this database. Stop it first.")
        if tables and User._meta.db_table not in tables:
            raise CommandError("The database holds something other than this site.")
        if tables and User.objects.exists():
            if not replace:
                raise CommandError("This site has players. To replace it all, add --replace.")
            saved = archives.usual_folder() / archives.new_name("before-restore")
            archives.write(saved)
            self.stdout.write(f"What the site held until now is in {saved}.")


def _into_postgresql(copy: Path) -> None:
    """Migrations work on the default database, so the copy is brought up to date apart."""
    subprocess.run(
        [sys.executable, "-m", "konsite", "migrate", "--verbosity=0"],
        env=os.environ | {"DATABASE_URL": f"sqlite:///{quote(copy.as_posix())}"},
        check=True,
    )
    databases.empty_postgresql()
    call_command("import_sqlite", copy, stdout=io.StringIO())
