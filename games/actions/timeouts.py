"""Running out of time, and what the others may do when a player keeps the table waiting.

A time-out happens when the clock says so, even if the scheduler is late.
"""

from collections.abc import Callable
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.callers import Caller
from core.problems import Problem
from games.actions.endings import forfeit, withdraw
from games.engine.entries import Act, MoveEntry, TableEntry, VoidReason
from games.models import Actor, Seat
from games.tables import absence
from games.tables.availability import Action, missing_rivals, require
from games.tables.editing import Edit, editing
from games.tables.snapshot import Snapshot

MISSES_TO_STAND_IN = 2


def in_time(
    code: str,
    caller: Caller,
    work: Callable[[Edit], None],
    asked_at: datetime | None = None,
) -> Edit:
    """Do a player's work, after committing every time-out that was due when they asked for it."""
    moment = asked_at or timezone.now()
    while True:
        with editing(code, playing=True) as edit:
            edit.asked_at(moment)
            if not (late := overdue(edit)):
                work(edit)
                return edit
            run_out(edit, late[0])
        if edit.moves and edit.owner_of(late[0]).user_id == caller.user.pk:
            raise Problem("stale", _("Your time had run out."))


def overdue(edit: Edit) -> list[Seat]:
    clock, at = edit.clock, edit.acted_at
    return [seat for seat in edit.due_seats if (end := clock.deadline(seat.index)) and end <= at]


def is_final(snapshot: Snapshot) -> bool:
    """Whether running out of time once loses the game."""
    return not snapshot.game.has_stand_ins or snapshot.policy.misses_to_leave == 1


def run_out(edit: Edit, seat: Seat) -> None:
    if edit.policy.forfeits_no_shows and not seat.has_moved:
        forfeit(edit, seat)
        return
    has_begun = bool(edit.match.position["moves"][seat.index])
    if absence.is_cut_off(edit, seat) and (has_begun or seat.dropped) and not edit.table.one_device:
        edit.set_clock(edit.clock.extended(seat.index))
        if seat not in overdue(edit):
            return
    if is_final(edit):
        withdraw(edit, seat, Act.FLAG, Actor.CLOCK)
        return
    seat.misses += 1
    edit.log(TableEntry(table=Act.TIMEOUT, seat=seat.index), Actor.CLOCK)
    most = edit.policy.misses_to_leave
    if most and (seat.misses >= most or not has_begun):
        withdraw(edit, seat, Act.LEAVE, Actor.CLOCK)
    elif edit.policy.stand_ins and (seat.misses >= MISSES_TO_STAND_IN or not edit.is_present(seat)):
        stand_in(edit, seat, Actor.CLOCK)
    else:
        safe_move(edit, seat, Actor.CLOCK)


def stand_in(edit: Edit, seat: Seat, actor: Actor) -> None:
    seat.stand_in = True
    edit.log(TableEntry(table=Act.STAND_IN, seat=seat.index), actor)


def safe_move(edit: Edit, seat: Seat, actor: Actor) -> None:
    move = edit.game.safe_move(edit.match.view(seat.index), edit.match.legal(seat.index))
    edit.log(MoveEntry(seat=seat.index, move=move), actor)


def claim(edit: Edit, seat: Seat) -> None:
    require(Action.CLAIM, edit, seat)
    edit.log(TableEntry(table=Act.ABANDON, seat=missing_rivals(edit, seat)[0].index), Actor.CLOCK)


def replace(edit: Edit, seat: Seat, index: str) -> None:
    """Without a seat's number, it is the first of those who are missing."""
    require(Action.REPLACE, edit, seat)
    if index not in ("", *(str(other.index) for other in edit.seats)):
        raise Problem("bad_request", _("The table has no such seat."))
    named = [other for other in missing_rivals(edit, seat) if index in ("", str(other.index))]
    if not named:
        raise Problem("stale", _("The table is not waiting for that player."))
    stand_in(edit, named[0], Actor.PERSON)


def call_off(edit: Edit, seat: Seat) -> None:
    """Void a game that somebody never came to. Nobody is blamed."""
    require(Action.ABORT, edit, seat)
    awaited = next(filter(edit.is_awaited, missing_rivals(edit, seat)))
    entry = TableEntry(table=Act.ABORT, reason=VoidReason.FIRST_MOVE, seat=awaited.index)
    edit.log(entry, Actor.PERSON)
