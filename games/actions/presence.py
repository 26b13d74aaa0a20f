"""A player comes to the table, or comes back to it."""

import re
from datetime import timedelta

from django.utils.translation import gettext as _

from accounts.callers import Caller
from accounts.models import Pace
from core.problems import Problem
from games.engine.entries import Act, TableEntry
from games.engine.game import Json
from games.models import Actor, Seat
from games.tables import schedule
from games.tables.availability import Action, require
from games.tables.editing import Edit, editing
from games.tables.snapshot import Snapshot

SEEN_EVERY = timedelta(seconds=10)


def look(code: str, caller: Caller | None) -> Snapshot:
    """Read the table. For one of its players that is a sign of life, which may resume it."""
    snapshot = Snapshot.read(code)
    snapshot.check_viewer(caller)
    seat = snapshot.own_seat(caller.user) if caller else None
    if seat is None or not snapshot.table.is_open or snapshot.has_left(seat):
        return snapshot
    if snapshot.is_present(seat) and not (snapshot.table.paused or seat.dropped):
        if seat.seen_at and snapshot.now - seat.seen_at > SEEN_EVERY:
            Seat.objects.filter(pk=seat.pk).update(seen_at=snapshot.now)
        return snapshot
    with editing(code) as edit:
        if seat := edit.own_seat(seat.user):
            take_back_seat(edit, seat)
    return edit


def take_back_seat(edit: Edit, seat: Seat) -> None:
    if not edit.table.is_open:
        return
    if seat.seen_at is None or edit.now - seat.seen_at > SEEN_EVERY:
        seat.seen_at = edit.now
    seat.dropped = False
    if edit.table.paused:
        edit.table.paused = False
        edit.set_clock(edit.clock.restarted(edit.now))
    if require(Action.RETURN, edit, seat):
        seat.stand_in, seat.misses = False, 0
        edit.log(TableEntry(table=Act.RETURN, seat=seat.index), Actor.PERSON)
        if seat in edit.due_seats:
            edit.set_clock(edit.clock.restarted(edit.now))


def set_pace(edit: Edit, seat: Seat, pace: str) -> None:
    if pace not in Pace.values:
        raise Problem(
            "bad_request",
            _("The pace must be one of: %(paces)s.") % {"paces": ", ".join(Pace.values)},
        )
    if require(Action.PACE, edit, seat):
        edit.owner_of(seat).pace = pace


def rush(edit: Edit, seat: Seat) -> None:
    if require(Action.RUSH, edit, seat):
        edit.table.rushed = True


def ready(edit: Edit, seat: Seat) -> None:
    """The player has read how the round ended."""
    if require(Action.READY, edit, seat):
        edit.owner_of(seat).ready_after = edit.length


def give_entropy(code: str, caller: Caller, value: str) -> Json:
    """Mix a browser's randomness into the chance to come. Each seat gives it once."""
    if not re.fullmatch("[0-9a-f]{16,64}", value):
        raise Problem("bad_request", _("Entropy is 16 to 64 hexadecimal digits."))
    with editing(code) as edit:
        edit.seat_of(caller)
        seat = edit.own_seat(caller.user)
        taken = bool(
            seat and not seat.entropy and edit.table.is_open and schedule.wants_entropy(edit)
        )
        first_draw = edit.match.position["draws"]
        if seat and taken:
            seat.entropy = value
    return {"type": "entropy", "value": value, "taken": taken, "from": first_draw}
