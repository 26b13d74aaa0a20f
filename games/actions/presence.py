"""A player comes to the table, or comes back to it."""

import re
from datetime import timedelta

from django.utils.translation import gettext as _

from accounts.callers import Caller
from accounts.models import Pace
from accounts.problems import Problem
from games import timing
from games.editing import Edit, editing
from games.engine.game import Json
from games.models import Actor, Seat
from games.sitting import Sitting

SEEN_EVERY = timedelta(seconds=10)


def look(code: str, caller: Caller | None) -> Sitting:
    """Read the table. For one of its players that is a sign of life, which may resume it."""
    sitting = Sitting.read(code)
    sitting.check_viewer(caller)
    seat = sitting.own_seat(caller.user) if caller else None
    if seat is None or not sitting.table.is_open or sitting.has_left(seat):
        return sitting
    if sitting.is_present(seat) and not sitting.table.paused:
        if seat.seen_at and sitting.now - seat.seen_at > SEEN_EVERY:
            Seat.objects.filter(pk=seat.pk).update(seen_at=sitting.now)
        return sitting
    with editing(code) as edit:
        if seat := edit.own_seat(seat.user):
            # Others see that the player is back; with nobody to tell, `seq` stays as it is.
            edit.changed = len(edit.people) > 1
            take_back_seat(edit, seat)
    return edit


def take_back_seat(edit: Edit, seat: Seat) -> None:
    if seat.seen_at is None or edit.now - seat.seen_at > SEEN_EVERY:
        seat.seen_at = edit.now
    if not edit.playing:
        return
    if edit.table.paused:
        edit.table.paused, edit.table.turn_started, edit.changed = False, edit.now, True
    if seat.stand_in:
        seat.stand_in, seat.misses = False, 0
        edit.log({"table": "return", "seat": seat.index}, Actor.PERSON)
        if seat.index in edit.match.due.seats:
            edit.table.turn_started = edit.now


def set_pace(edit: Edit, seat: Seat, pace: str) -> None:
    if pace not in Pace.values:
        raise Problem(
            "bad_request",
            _("The pace must be one of: %(paces)s.") % {"paces": ", ".join(Pace.values)},
        )
    (edit.own_seat(seat.user) or edit.seats[0]).pace = pace
    edit.changed = True


def rush(edit: Edit, seat: Seat) -> None:
    if timing.may_rush(edit):
        edit.table.rushed = edit.changed = True


def ready(edit: Edit, seat: Seat) -> None:
    """The player has read how the round ended."""
    if edit.playing and edit.match.due.chance is not None:
        seat.ready_after, edit.changed = edit.length, True


def give_entropy(code: str, caller: Caller, value: str) -> Json:
    """Mix a browser's randomness into the chance to come. Each seat gives it once."""
    if not re.fullmatch("[0-9a-f]{16,64}", value):
        raise Problem("bad_request", _("Entropy is 16 to 64 hexadecimal digits."))
    with editing(code) as edit:
        edit.seat_of(caller)
        seat = edit.own_seat(caller.user)
        taken = bool(
            seat and not seat.entropy and edit.table.is_open and timing.takes_entropy(edit)
        )
        first_draw = edit.match.position["draws"]
        if seat and taken:
            seat.entropy = value
    return {"type": "entropy", "value": value, "taken": taken, "from": first_draw}
