import itertools
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import DateField, Model

from accounts.models import User
from games import append_only
from konsite import environment

SOURCE = "sqlite"
BATCH = 2000


class Command(BaseCommand):
    help = "Copy a stopped site's SQLite file, whole, into the empty database of DATABASE_URL."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database to fill.")
        attach(file)
        call_command("migrate", verbosity=0)
        if User.objects.exists():
            raise CommandError("The PostgreSQL database already has players; nothing was copied.")
        # Django's dumpdata would round times to milliseconds, and ratings depend on them.
        models, copied = apps.get_models(include_auto_created=True), 0
        with transaction.atomic():
            tables = [model._meta.db_table for model in models]
            with append_only.unprotected():
                connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
            for model in models:
                _keep_times(model)
                rows = model._base_manager.using(SOURCE).order_by("pk").iterator(BATCH)
                while batch := list(itertools.islice(rows, BATCH)):
                    copied += len(model._base_manager.using("default").bulk_create(batch))
            with connection.cursor() as cursor:
                for statement in connection.ops.sequence_reset_sql(no_style(), models):
                    cursor.execute(statement)
        self.stdout.write(f"Copied {copied} rows.")


def _keep_times(model: type[Model]) -> None:
    """A field that stamps itself would take the time of the copy."""
    for field in model._meta.fields:
        if isinstance(field, DateField):
            field.auto_now = field.auto_now_add = False


def attach(file: Path) -> None:
    if not file.is_file():
        raise CommandError(f"There is no file {file}.")
    connections.settings[SOURCE] = connections.configure_settings(
        {"default": environment.sqlite(file)}
    )["default"]
    try:
        executor = MigrationExecutor(connections[SOURCE])
    except DatabaseError as error:
        raise CommandError(f"{file} is not an SQLite database: {error}.") from None
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise CommandError(f"{file} is not this release's database: run `migrate` on it first.")
