from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError
from django.utils import translation

from backoffice import announcements
from core.problems import Problem


class Command(BaseCommand):
    help = "Show every open page a countdown to a restart. It restarts nothing by itself."

    def add_arguments(self, parser: CommandParser) -> None:
        what = parser.add_mutually_exclusive_group()
        usual = announcements.USUAL_WARNING_MINUTES
        what.add_argument("--minutes", type=int, default=usual, help=f"from now; {usual} if unsaid")
        what.add_argument("--cancel", action="store_true", help="take the warning down")

    @translation.override("en")
    def handle(self, *args: Any, minutes: int, cancel: bool, **options: Any) -> None:
        try:
            announcements.end_warning() if cancel else announcements.warn_of_restart(minutes)
        except Problem as problem:
            raise CommandError(problem.message) from None
        except DatabaseError as error:
            raise CommandError(f"The database is away, or not migrated yet: {error}") from None
        warned = f"Players are warned of a restart in {minutes} min."
        self.stdout.write("The warning is taken down." if cancel else warned)
