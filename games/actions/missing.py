"""What the others may do when a player has kept the table waiting for a minute."""

from django.utils.translation import gettext as _

from core.problems import Problem
from games.actions.timeouts import stand_in
from games.engine.entries import Act, TableEntry, VoidReason
from games.models import Actor, Seat
from games.tables.availability import Action, missing_rivals, require
from games.tables.editing import Edit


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
