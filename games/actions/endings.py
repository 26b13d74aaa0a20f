"""Ending a game early: resigning, leaving by the clock, aborting."""

from django.utils.translation import gettext as _

from accounts.problems import Problem
from games.actions.seating import cancel
from games.editing import Edit
from games.models import Actor, Seat, Status
from games.sitting import ABSENT_AFTER


def require_play(edit: Edit, seat: Seat) -> None:
    if not edit.playing or edit.has_left(seat):
        raise Problem("stale", _("You are not playing this game now."))


def resign(edit: Edit, seat: Seat) -> None:
    require_play(edit, seat)
    if edit.game.in_game(edit.match.state, seat.index):
        withdraw(edit, seat, "resign", Actor.PERSON)
    elif len(edit.people) == 1:
        # A player who is already out keeps the place they earned.
        edit.log({"table": "close"}, Actor.PERSON)


def withdraw(edit: Edit, seat: Seat, kind: str, actor: Actor) -> None:
    """The seat leaves for good. Before everybody has moved, that may void the game."""
    if not edit.everybody_moved and (edit.table.is_ranked or kind == "flag"):
        # A host who was away sharing the link when the table filled has done nothing wrong.
        started = edit.table.started_at or edit.now
        knew = actor == Actor.PERSON or (seat.seen_at and started - seat.seen_at < ABSENT_AFTER)
        edit.log({"table": "abort"} | ({"blame": seat.index} if knew else {}), actor)
    else:
        edit.log({"table": kind, "seat": seat.index}, actor)


def abort(edit: Edit) -> None:
    if edit.table.status == Status.WAITING:
        cancel(edit)
    elif edit.playing:
        edit.log({"table": "abort"}, Actor.HOUSE)


def resume(edit: Edit) -> None:
    """Go on with an aborted game, while its hidden cards are still hidden."""
    table = edit.table
    if table.status != Status.ABORTED or not table.is_sealed:
        raise Problem("stale", _("This game can no longer be resumed."))
    table.status, table.ended_at, table.sealed_until = Status.PLAYING, None, None
    table.counted = True
    edit.log({"table": "resume"}, Actor.HOUSE)
    # No clock runs until a player is back.
    table.paused = True
