import contextlib
import os
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from konsite.backups import archives, failures

DATED = "kon-????-??-??-??????.zip"


class Command(BaseCommand):
    help = "Write the database and the site's keys into one file. Play may go on meanwhile."
    # Some of the checks open the database, and the owner must hear if that fails.
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "where",
            nargs="?",
            help="a file, or a folder for a dated one (default: backups/ in the data folder)",
        )
        parser.add_argument("--keep", type=int, help="then remove all but so many dated backups")

    def handle(self, *args: Any, where: str | None, keep: int | None, **options: Any) -> None:
        if keep is not None and keep < 1:
            raise CommandError("--keep must be 1 or more.")
        path = Path(where) if where else archives.usual_folder()
        is_folder = not where or path.is_dir() or where.endswith(("/", os.sep))
        file = path / archives.new_name("kon") if is_folder else path
        try:
            with failures.reported() if is_folder else contextlib.nullcontext():
                archives.write(file)
            archives.prune_replaced()
            for old in sorted(file.parent.glob(DATED))[:-keep] if keep else ():
                old.unlink()
        except (OSError, DatabaseError) as error:
            raise CommandError(f"The backup failed: {error}") from None
        self.stdout.write(f"Wrote {file} ({file.stat().st_size / 1e6:.1f} MB).")
        if given := [name for name in ("KON_SECRET_KEY", "KON_PUSH_KEY") if os.environ.get(name)]:
            self.stdout.write(f"It does not hold {' or '.join(given)}: keep your settings too.")
