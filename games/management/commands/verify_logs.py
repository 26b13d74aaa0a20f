from typing import Any

from django.core.management import BaseCommand, CommandError

from games.engine import delta, records
from games.engine.match import Position
from games.models import Table
from games.tables import history


class Command(BaseCommand):
    help = "Put every stored log before the referee, as after a restore. Run it on a quiet site."

    def handle(self, *args: Any, **options: Any) -> None:
        checked, faulty = 0, 0
        for table in Table.objects.filter(started_at__isnull=False).order_by("pk").iterator():
            checked += 1
            if fault := fault_of(table):
                faulty += 1
                self.stdout.write(f"{table.code}: {fault}")
        if faulty:
            raise CommandError(f"{faulty} of {checked} logs are faulty.")
        self.stdout.write(f"All {checked} logs pass the referee.")


def agrees(stored: Position, replayed: Position) -> bool:
    """A part of a game's state, such as its options, may have gained fields since it was stored."""
    return all(
        len(path) == 3 and path[0] == "game" and _lacks(stored["game"][path[1]], path[2])
        for path, *_change in delta.between(stored, replayed)
    )


def _lacks(part: object, field: object) -> bool:
    return isinstance(part, dict) and field not in part


def fault_of(table: Table) -> str:
    try:
        match = records.outcome(history.record(table))
    except records.BadRecord as bad:
        return f"entry {bad.at}: {bad}"
    stored = history.position_at(table)
    if stored != (table.position or stored) or not agrees(stored, match.position):
        return "the stored position is not the one that its moves lead to"
    if [seat.place for seat in table.seats.all() if seat.place] != (match.due.places or []):
        return "the stored places are not the referee's"
    return ""
