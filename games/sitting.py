"""A table with its seats and its game, as read at one moment."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Self

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.callers import Caller
from accounts.models import User
from accounts.problems import Problem
from games import history, rows
from games.engine.match import Match
from games.models import CODE_LENGTH, Seat, Status, Table

ABSENT_AFTER = timedelta(seconds=25)
CODE = re.compile(f"[A-Za-z0-9]{{{CODE_LENGTH}}}")


def find_table(code: str) -> Table:
    return _read(code, lock=False)[0]


def _read(code: str, lock: bool) -> tuple[Table, list[Seat]]:
    if CODE.fullmatch(code):
        if lock:
            rows.lock(code)
        if found := rows.read(code):
            return found
    raise Problem("not_found", _("There is no such table. Check the link."))


class Sitting:
    @classmethod
    def read(cls, code: str, lock: bool = False) -> Self:
        return cls(*_read(code, lock))

    def __init__(self, table: Table, seats: Sequence[Seat] = ()) -> None:
        self.table = table
        self.game = table.engine
        self.seats = list(seats)
        self.now: datetime = timezone.now()
        if table.started_at:
            self.match = Match(self.game, table.position or history.position_at(table))
        else:
            self.match = Match.begin(self.game, table.seat_count, table.options)

    @property
    def length(self) -> int:
        return self.match.position["length"]

    @property
    def playing(self) -> bool:
        return self.table.status == Status.PLAYING

    @property
    def everybody_moved(self) -> bool:
        return all(self.match.position["moves"])

    @property
    def people(self) -> list[Seat]:
        """The seats of the users who have not left the game."""
        return [seat for seat in self.seats if seat.user_id and not self.has_left(seat)]

    def has_left(self, seat: Seat) -> bool:
        return seat.index in self.match.position["leavers"]

    def run_by_bot(self, seat: Seat) -> bool:
        return bool(seat.bot) or seat.stand_in or self.has_left(seat)

    def is_present(self, seat: Seat) -> bool:
        return seat.seen_at is not None and self.now - seat.seen_at < ABSENT_AFTER

    def may_seat_bots(self, seat: Seat) -> bool:
        return not self.table.is_ranked and self.table.creator_id == seat.user_id

    def own_seat(self, user: User | None) -> Seat | None:
        return next((seat for seat in self.seats if user and seat.user_id == user.pk), None)

    def acting_seat(self, own: Seat) -> Seat:
        """On one device, its owner acts for whichever seat is to move."""
        if self.table.one_device and self.playing and self.match.due.seats:
            return self.seats[self.match.due.seats[0]]
        return own

    def seat_of(self, caller: Caller) -> Seat:
        """The seat for which the caller may act."""
        own = self.own_seat(caller.user)
        if own is None:
            raise Problem("forbidden", _("You do not sit at this table."))
        self.refuse_program(caller)
        return self.acting_seat(own)

    def refuse_program(self, caller: Caller) -> None:
        if caller.by_token and (self.table.is_ranked or self.table.is_todays):
            raise Problem(
                "forbidden", _("Ranked games and the game of the day are for people, not programs.")
            )

    def check_viewer(self, caller: Caller | None) -> None:
        seated = caller is not None and self.own_seat(caller.user) is not None
        if caller and seated:
            self.refuse_program(caller)
        elif self.table.is_todays:
            history.refuse_closed(self.table)
