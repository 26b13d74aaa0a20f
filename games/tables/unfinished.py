"""The tables at which a player still has something to play for."""

from datetime import UTC, datetime

from django.utils import timezone

from accounts.models import User
from games.models import OPEN, Pulse, Table
from games.tables.outages import Uptime
from games.tables.snapshot import Snapshot

MOST = 200
NEVER = datetime.max.replace(tzinfo=UTC)


def unfinished(user: User) -> list[Snapshot]:
    """First those that wait for the player, by their deadlines, and then the newest.

    A game that the player has left, or is knocked out of, is no longer theirs.
    """
    tables = Table.objects.filter(seats__user=user, status__in=OPEN).order_by("-created_at")
    uptime = Uptime.of(Pulse.objects.first(), timezone.now())
    snapshots = [
        Snapshot(table, list(table.seats.all()), uptime)
        for table in tables.prefetch_related("seats__user")[:MOST]
    ]
    own = [(s, seat) for s in snapshots if (seat := s.own_seat(user)) and s.is_in_game(seat)]
    own.sort(key=lambda at: (not at[0].waits_on(user), at[0].clock.deadline(at[1].index) or NEVER))
    return [snapshot for snapshot, _seat in own]
