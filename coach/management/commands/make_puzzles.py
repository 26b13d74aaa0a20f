"""`make_puzzles`: more of Kon's puzzles, from self-play."""

import secrets
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import orjson
from django.core.management.base import BaseCommand, CommandError, CommandParser

from coach import stock
from core.types import Json
from games.rules.kon.coach.puzzle_making import make

MOST = 10_000
REPORT_EVERY = 20


class Command(BaseCommand):
    help = "Make Kon puzzles from self-play, about one a second. Each is saved as it is found."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("count", type=int, help=f"How many new puzzles, up to {MOST}.")
        parser.add_argument("--seed", help="The same seed finds the same puzzles.")
        parser.add_argument("--out", type=Path, help="Write a new file, and not the database.")

    def handle(self, count: int, seed: str | None, out: Path | None, **options: Any) -> None:
        if not 1 <= count <= MOST:
            raise CommandError(f"The count must be from 1 to {MOST}.")
        found = make(seed or secrets.token_hex(8))
        saved = _written(found, out) if out else filter(stock.add, found)
        began = time.process_time()
        for number, _puzzle in enumerate(islice(saved, count), 1):
            if number % REPORT_EVERY == 0 or number == count:
                spent = time.process_time() - began
                self.stdout.write(f"{number} of {count} puzzles, {spent:.0f} s of processor time")


def _written(puzzles: Iterator[Json], path: Path) -> Iterator[Json]:
    try:
        with path.open("xb", buffering=0) as file:
            for puzzle in puzzles:
                file.write(orjson.dumps(puzzle) + b"\n")
                yield puzzle
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from error
