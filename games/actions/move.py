"""A person's move."""

from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts import callers
from accounts.callers import Caller
from background import writers
from core import problems
from core.problems import Problem
from games.actions.presence import take_back_seat
from games.actions.timeouts import in_time, overdue
from games.engine.entries import Act, MoveEntry, act_of
from games.engine.game import Json
from games.engine.match import Match
from games.engine.texts import Refusal
from games.models import Actor, Seat, Status
from games.tables import history
from games.tables.editing import Edit


class Asked(NamedTuple):
    """A move for the line of moves."""

    code: str
    caller: Caller
    seq: int
    text: str
    at: datetime

    def alone(self) -> Edit:
        return move(*self)

    def within(self, edit: Edit) -> bool:
        edit.asked_at(self.at)
        if overdue(edit):
            return False
        try:
            play(edit, self.caller, self.seq, self.text)
        except Problem:
            return False
        return True


def move(code: str, caller: Caller, seq: int, text: str, asked_at: datetime | None = None) -> Edit:
    with writers.first():
        return in_time(code, caller, lambda edit: play(edit, caller, seq, text), asked_at)


def play(edit: Edit, caller: Caller, seq: int, text: str) -> None:
    seat = edit.seat_of(caller)
    callers.refuse_banned(seat.user or caller.user)
    if seq != edit.table.seq and not _still_stands(edit, seat, seq, text):
        raise Problem("stale", _why_stale(edit, seat, text))
    if edit.table.status == Status.WAITING:
        raise Problem("illegal_move", _("The game has not begun."))
    if not edit.playing:
        raise Problem("illegal_move", _("The game is over."))
    if edit.has_left(seat):
        raise Problem("forbidden", _("You have left this game."))
    if edit.table.is_held:
        raise Problem("forbidden", _("This game is played on a device, which sends its moves."))
    own = edit.owner_of(seat)
    own.by_token = caller.by_token
    take_back_seat(edit, own)
    try:
        edit.log(MoveEntry(seat=seat.index, move=text), Actor.PERSON)
    except Refusal as refusal:
        raise problems.refused("illegal_move", refusal) from None
    seat.misses = 0
    # No device has timed this move, so the server's time is the game's again.
    edit.table.played_seconds = None


def _still_stands(edit: Edit, seat: Seat, seq: int, text: str) -> bool:
    """Whether a move sent at an older `seq` has been legal, and meant the same, ever since."""
    if not edit.playing or not edit.table.started_seq <= seq < edit.table.seq:
        return False
    since = history.recent(edit.table, edit.length, seq)
    if len(since) == history.RECENT_ENTRIES or any(
        _changes_turn(m.entry, edit, seat) for m in since
    ):
        return False
    meaning = edit.game.meaning(edit.match.state)
    for _move, position in history.walk(edit.table, edit.length - len(since)):
        match = Match(edit.game, position)
        try:
            match.after({"seat": seat.index, "move": text})
        except Refusal:
            return False
        if edit.game.meaning(match.state) != meaning:
            return False
    return True


def _changes_turn(entry: Json, edit: Edit, seat: Seat) -> bool:
    if "move" in entry:
        return edit.table.one_device or entry["seat"] == seat.index
    return act_of(entry) == Act.UNDO


def _why_stale(edit: Edit, seat: Seat, text: str) -> str:
    """A player who lost a race also learns what stands in the move's way now."""
    message = _("The table has changed since, so this move was not played.")
    try:
        edit.match.after({"seat": seat.index, "move": text})
    except Refusal as refusal:
        return f"{message} {refusal.words(_)}"
    return message
