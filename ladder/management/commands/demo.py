from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser, call_command

from accounts.models import User
from ladder import demo
from ladder.models import Rating


class Command(BaseCommand):
    help = "Fill an empty site with demo players and their games."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--games", type=int, default=80, help="how many games of Kon")

    def handle(self, *args: Any, games: int, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        if Rating.objects.exists() or User.objects.filter(is_demo=True).exists():
            raise CommandError("The ladder is not empty, and demo games would be mixed into it.")
        self.stdout.write("Bots are playing the demo games…")
        self.stdout.write(f"Stored {demo.fill(games)} games of {len(demo.PLAYERS)} demo players.")
