"""Undo and draws: at will when nobody else is concerned, otherwise by consent.

A takeback request lapses with the next change of position, and a draw offer with the rival's move.
"""

from games.engine.entries import Act, TableEntry, VoidReason
from games.models import Actor, Seat
from games.tables.availability import Action, require
from games.tables.editing import Edit
from games.tables.frame_types import Offer


def undo(edit: Edit, seat: Seat) -> None:
    require(Action.UNDO, edit, seat)
    last_move = edit.match.position["last_move"]
    mover = last_move[1] if edit.table.one_device and last_move else seat.index
    if len(edit.people) == 1:
        _carry_out(edit, Act.UNDO, mover)
    else:
        moves = len(list(edit.match.taken_back(mover, edit.recall)))
        edit.table.offer = Offer(kind=Act.UNDO, seat=mover, declined=False, moves=moves)


def draw(edit: Edit, seat: Seat) -> None:
    require(Action.DRAW, edit, seat)
    offer = edit.table.offer
    if offer and offer["kind"] == Act.DRAW and not offer["declined"]:
        accept(edit, seat)
    else:
        edit.table.offer = Offer(kind=Act.DRAW, seat=seat.index, declined=False)


def accept(edit: Edit, seat: Seat) -> None:
    require(Action.ACCEPT, edit, seat)
    offer = edit.table.offer
    assert offer is not None
    _carry_out(edit, offer["kind"], offer["seat"])


def decline(edit: Edit, seat: Seat) -> None:
    if require(Action.DECLINE, edit, seat) and edit.table.offer:
        edit.table.offer = edit.table.offer | {"declined": True}


def _carry_out(edit: Edit, kind: Act, seat: int) -> None:
    if kind == Act.UNDO:
        entry = TableEntry(table=Act.UNDO, seat=seat)
    elif edit.policy.voids_early_exit and not edit.everybody_moved:
        entry = TableEntry(table=Act.ABORT, reason=VoidReason.EARLY_DRAW)
    else:
        entry = TableEntry(table=Act.DRAW)
    edit.log(entry, Actor.PERSON)
