"""Players whom the table waits for, and what the others may do about it."""

from datetime import datetime, timedelta

from games.models import Seat
from games.tables.snapshot import Snapshot, remembered

PATIENCE = timedelta(seconds=60)


def is_cut_off(snapshot: Snapshot, seat: Seat) -> bool:
    """A program that only calls now and then has no connection to lose."""
    return seat.dropped or not (seat.by_token or snapshot.is_present(seat))


def is_reconnecting(snapshot: Snapshot, seat: Seat) -> bool:
    return bool(seat.extra_seconds) and is_cut_off(snapshot, seat)


def may_be_replaced(snapshot: Snapshot, seat: Seat) -> bool:
    return snapshot.game.has_stand_ins and snapshot.policy.stand_ins


def may_be_claimed(snapshot: Snapshot, seat: Seat) -> bool:
    """Whether the rival may take the win if this player goes missing."""
    timed_duel = snapshot.table.seat_count == 2 and snapshot.table.time_control.is_timed
    begun = snapshot.everybody_moved and not snapshot.is_awaited(seat)
    return timed_duel and begun and not seat.by_token


@remembered
def patience_ends(snapshot: Snapshot) -> list[tuple[datetime, Seat]]:
    """For each person who is due: from when the others need not wait any longer."""
    table = snapshot.table
    if not snapshot.policy.expects_presence or table.paused or len(snapshot.people) < 2:
        return []
    ends, started = [], snapshot.clock.turn_started
    for seat in snapshot.due_seats:
        if snapshot.run_by_bot(seat):
            continue
        awaited = snapshot.is_awaited(seat)
        if awaited and table.time_control.is_timed:
            # No clock runs for a first move, so sitting there idle is as bad as being away.
            ends.append((started + PATIENCE, seat))
        elif awaited or may_be_replaced(snapshot, seat) or may_be_claimed(snapshot, seat):
            unnoticed = snapshot.now - snapshot.uptime.up_at
            seen = seat.seen_at + unnoticed if seat.seen_at else started
            ends.append((max(started, seen) + PATIENCE, seat))
    held = snapshot.uptime.recovering_until
    return [(max(end, held or end), seat) for end, seat in ends]


@remembered
def missing(snapshot: Snapshot) -> list[Seat]:
    return [seat for end, seat in patience_ends(snapshot) if end <= snapshot.now]
