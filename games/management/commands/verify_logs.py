from typing import Any

from django.core.management import BaseCommand, CommandError

from games.engine import records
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


def fault_of(table: Table) -> str:
    try:
        match = records.outcome(history.record(table))
    except records.BadRecord as bad:
        return f"entry {bad.at}: {bad}"
    if not match.position == history.position_at(table) == (table.position or match.position):
        return "the stored position is not the one that its moves lead to"
    if [seat.place for seat in table.seats.all() if seat.place] != (match.due.places or []):
        return "the stored places are not the referee's"
    return ""
