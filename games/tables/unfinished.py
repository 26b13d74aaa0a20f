"""The tables at which a player still has something to play for."""

from datetime import UTC, datetime
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from core.prepared import Prepared
from games.models import OPEN, Table
from games.tables.outages import Uptime, stored_pulse
from games.tables.rows import with_seats
from games.tables.snapshot import Snapshot

MOST = 200
NEVER = datetime.max.replace(tzinfo=UTC)


@Prepared
def _tables(user: Any) -> QuerySet[Table]:
    return Table.objects.filter(seats__user=user, status__in=OPEN).order_by("-created_at")[:MOST]


def unfinished(user: User) -> list[Snapshot]:
    """First those that wait for the player, by their deadlines, and then the newest.

    A game that the player has left, or is knocked out of, is no longer theirs.
    """
    if not (tables := with_seats(_tables(user.pk))):
        return []
    uptime = Uptime.of(stored_pulse.first(), timezone.now())
    snapshots = [Snapshot(table, table.seat_list, uptime) for table in tables]
    own = [(s, seat) for s in snapshots if (seat := s.own_seat(user)) and s.is_in_game(seat)]
    own.sort(key=lambda at: (not at[0].waits_on(user), at[0].clock.deadline(at[1].index) or NEVER))
    return [snapshot for snapshot, _seat in own]
