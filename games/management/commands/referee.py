import sys
from typing import Any

from django.core.management import BaseCommand, CommandParser

from games.engine import referee


class Command(BaseCommand):
    help = "Print a verdict on each game record."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        referee.add_arguments(parser)

    def handle(self, *args: Any, file: str | None, bot: str | None, **options: Any) -> None:
        if status := referee.run(file, bot, options.get("stdout") or sys.stdout):
            sys.exit(status)
