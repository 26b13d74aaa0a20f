"""Undo and draws: at will when nobody else is concerned, otherwise by consent.

A takeback request lapses with the next change of position, and a draw offer with the rival's move.
"""

from games.engine.entries import Act, TableEntry, VoidReason
from games.models import Actor, Seat
from games.tables.availability import Action, require
from games.tables.editing import Edit
from games.tables.snapshot import Offer


def undo(edit: Edit, seat: Seat) -> None:
    require(Action.UNDO, edit, seat)
    last_move = edit.match.position["last_move"]
    mover = last_move[1] if edit.table.one_device and last_move else seat.index
    if len(edit.people) == 1:
        _carry_out(edit, Act.UNDO, mover)
    else:
        moves = len(list(edit.match.taken_back(mover, edit.recall)))
        request = Offer(kind=Act.UNDO, seat=mover, declined=False, moves=moves)
        edit.table.offers = [*edit.offers, request]


def draw(edit: Edit, seat: Seat) -> None:
    require(Action.DRAW, edit, seat)
    if any(offer["kind"] == Act.DRAW and not offer["declined"] for offer in edit.offers):
        _carry_out(edit, Act.DRAW, seat.index)
    else:
        edit.table.offers = [*edit.offers, Offer(kind=Act.DRAW, seat=seat.index, declined=False)]


def accept(edit: Edit, seat: Seat) -> None:
    require(Action.ACCEPT, edit, seat)
    offer = edit.offer_for(seat)
    assert offer is not None
    _carry_out(edit, offer["kind"], offer["seat"])


def decline(edit: Edit, seat: Seat) -> None:
    if require(Action.DECLINE, edit, seat):
        chosen = edit.offer_for(seat)
        edit.table.offers = [
            offer | {"declined": True} if offer is chosen else offer for offer in edit.offers
        ]


def _carry_out(edit: Edit, kind: Act, seat: int) -> None:
    if kind == Act.UNDO:
        entry = TableEntry(table=Act.UNDO, seat=seat)
    elif edit.policy.voids_early_exit and not edit.everybody_moved:
        entry = TableEntry(table=Act.ABORT, reason=VoidReason.EARLY_DRAW)
    else:
        entry = TableEntry(table=Act.DRAW)
    edit.log(entry, Actor.PERSON)
