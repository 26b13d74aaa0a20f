"""Undo and draws: at will when nobody else is concerned, otherwise by consent.

An offer lapses with the next change of position.
"""

from django.utils.translation import gettext as _

from accounts.problems import Problem
from games.actions.endings import require_play
from games.editing import Edit
from games.models import Actor, Seat


def undo(edit: Edit, seat: Seat) -> None:
    require_play(edit, seat)
    if not edit.game.allows_undo or edit.table.is_ranked:
        raise Problem("forbidden", _("Moves cannot be taken back in this game."))
    last_move = edit.match.position["last_move"]
    mover = last_move[1] if edit.table.one_device and last_move else seat.index
    edit.match.undo_point(mover, edit.recall)
    _propose(edit, "undo", mover)


def draw(edit: Edit, seat: Seat) -> None:
    require_play(edit, seat)
    if not edit.game.allows_draws or any(other.bot for other in edit.seats):
        raise Problem("forbidden", _("A draw cannot be agreed in this game."))
    offer = edit.table.offer
    if offer and offer["kind"] == "draw" and offer["seat"] != seat.index and not offer["declined"]:
        accept(edit, seat)
    else:
        _propose(edit, "draw", seat.index)


def accept(edit: Edit, seat: Seat) -> None:
    require_play(edit, seat)
    offer = edit.table.offer
    if not offer or offer["seat"] == seat.index or offer["declined"]:
        raise Problem("stale", _("That offer no longer stands."))
    _carry_out(edit, offer["kind"], offer["seat"])


def decline(edit: Edit, seat: Seat) -> None:
    if edit.table.offer:
        edit.table.offer, edit.changed = edit.table.offer | {"declined": True}, True


def _propose(edit: Edit, kind: str, seat: int) -> None:
    offer = edit.table.offer
    if len(edit.people) == 1:
        _carry_out(edit, kind, seat)
    elif offer and offer["seat"] == seat and offer["kind"] == kind:
        raise Problem("stale", _("You have already offered that in this position."))
    else:
        edit.table.offer, edit.changed = {"kind": kind, "seat": seat, "declined": False}, True


def _carry_out(edit: Edit, kind: str, seat: int) -> None:
    if kind == "undo":
        edit.log({"table": "undo", "seat": seat}, Actor.PERSON)
    else:
        void = edit.table.is_ranked and not edit.everybody_moved
        edit.log({"table": "abort" if void else "draw"}, Actor.PERSON)
