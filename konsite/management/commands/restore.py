from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, connection
from django.utils import timezone

from accounts.models import User
from games.models import Pulse
from games.tables.outages import LONGEST_GAP
from konsite.backups import archives, databases
from konsite.management.commands.serve import alone_on_sqlite


class Command(BaseCommand):
    help = "Put a backup into this site's database and data folder. The site must be stopped."
    # Some of the checks open the database, which may be damaged.
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="even if the site has players; it is saved first"
        )

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        try:
            with alone_on_sqlite(), archives.opened(file) as (label, folder):
                prepared = databases.prepare(label.vendor, folder / archives.DATABASE)
                saved = _save_what_is_there(replace)
                try:
                    databases.load(label.vendor, prepared)
                except Exception:
                    # Only a site that can be read again is known to need no copy.
                    if saved and saved.suffixes == [".zip"] and User.objects.exists():
                        saved.unlink()
                    raise
                archives.install_keys(folder)
        except (OSError, DatabaseError) as error:
            raise CommandError(f"The restore failed, and the site is as it was: {error}") from None
        if saved:
            self.stdout.write(f"What the site held until now is in {saved}.")
        self.stdout.write(f"Restored the site as it was at {label.taken_at}.")
        archives.prune_replaced()


def _save_what_is_there(replace: bool) -> Path | None:
    saved = archives.usual_folder() / archives.new_name(archives.REPLACED)
    try:
        tables = connection.introspection.table_names()
        # On SQLite the lock tells.
        has_pulse = connection.vendor == "postgresql" and Pulse._meta.db_table in tables
        if has_pulse and Pulse.objects.filter(at__gt=timezone.now() - LONGEST_GAP).exists():
            raise CommandError("The site is running on this database. Stop it first.")
        if tables and User._meta.db_table not in tables:
            raise CommandError("The database holds something other than this site.")
        if not (tables and User.objects.exists()):
            return None
        if not replace:
            raise CommandError("This site has players. To replace it all, add --replace.")
        archives.write(saved)
    except DatabaseError as error:
        if not databases.is_damage(error):
            raise
        if not replace:
            raise CommandError(
                f"This site's own database is damaged ({error}). To replace it, add --replace."
            ) from None
        saved = saved.with_suffix(".damaged.zip")
        archives.write_damaged(saved)
    return saved
