import gc
import time
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from games.jobs import ended_games
from ladder import updates
from ladder.models import LadderState


class Command(BaseCommand):
    help = "Recompute all ratings, history and awards from the logs. The site may stay up."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--if-wanted", action="store_true", help="only after an annulment")

    def handle(self, *args: Any, if_wanted: bool, **options: Any) -> None:
        if if_wanted and LadderState.objects.get().settled:
            return
        started = time.monotonic()
        ended_games.count_ended_games()
        # The collector would walk a million live rows again and again, and free nothing.
        gc.disable()
        try:
            games, differed = updates.rebuild()
        except updates.RebuildRunningError:
            raise CommandError("Another rebuild is running.") from None
        finally:
            gc.enable()
        seconds = time.monotonic() - started
        self.stdout.write(
            f"Rebuilt from {games} games in {seconds:.1f} s; {differed} rows differed."
        )
