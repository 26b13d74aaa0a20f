"""A table with its seats and its game, as read at one moment."""

import re
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from functools import cached_property, wraps
from typing import Any, NotRequired, Self, TypedDict, TypeVar

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.callers import Caller
from accounts.models import Block, User
from core.problems import Problem
from games.engine.clock import Clock, SeatTime
from games.engine.entries import Act
from games.engine.game import is_drawn
from games.engine.match import Match
from games.models import ABSENT_AFTER, CODE_LENGTH, Invitation, Seat, Status, Table
from games.tables import history, privacy, rows
from games.tables.denials import refuse
from games.tables.outages import Uptime, stored_pulse
from games.tables.policy import FOR_PEOPLE, policy_of

T = TypeVar("T")
PLAYING = Status.PLAYING
CODE = re.compile(f"[A-Za-z0-9]{{{CODE_LENGTH}}}")


class Offer(TypedDict):
    kind: Act
    seat: int
    declined: bool
    moves: NotRequired[int]
    """How many moves a takeback removes."""


def find_table(code: str) -> Table:
    table = rows.tables_named.first(code) if CODE.fullmatch(code) else None
    if table is None:
        raise _no_such_table()
    return table


def table_for(code: str, viewer: User | None) -> Table:
    """The table that a visitor has asked for, unless it is private to others."""
    table = find_table(code)
    privacy.check_viewer(table.club, viewer)
    return table


def _no_such_table() -> Problem:
    return Problem("not_found", _("There is no such table. Check the link."))


def remembered(work: Callable[["Snapshot"], T]) -> Callable[["Snapshot"], T]:
    """A fixed snapshot works it out once, as each viewer's frame asks for it several times."""

    @wraps(work)
    def recall(snapshot: "Snapshot") -> T:
        if (known := snapshot.known) is None:
            return work(snapshot)
        if work not in known:
            known[work] = work(snapshot)
        return known[work]

    return recall


class Snapshot:
    known: dict[object, Any] | None = None

    @classmethod
    def read(cls, code: str) -> Self:
        return cls.of(rows.read(code) if CODE.fullmatch(code) else None)

    @classmethod
    def of(cls, found: rows.Rows | None) -> Self:
        if found is None:
            raise _no_such_table()
        snapshot = cls(found.table, found.seats, Uptime.of(found.pulse, timezone.now()))
        snapshot.named = found.named
        return snapshot

    def __init__(
        self, table: Table, seats: Sequence[Seat] = (), uptime: Uptime | None = None
    ) -> None:
        self.table = table
        self.game = table.engine
        self.policy = policy_of(table)
        self.seats = list(seats)
        self.named: dict[bytes, dict[str, str]] = {}
        self.uptime = uptime or Uptime.of(stored_pulse.first(), timezone.now())
        self.now: datetime = timezone.now()
        if table.started_at:
            self.match = Match(self.game, table.position or history.position_at(table))
        else:
            self.match = Match.begin(self.game, table.seat_count, table.options)

    def fixed(self) -> Self:
        """The same table, for reading much of it while nothing changes."""
        fixed = object.__new__(type(self))
        fixed.__dict__ = vars(self) | {"known": {}}
        return fixed

    @property
    def length(self) -> int:
        return self.match.position["length"]

    @property
    def playing(self) -> bool:
        return self.table.status == PLAYING

    @property
    def everybody_moved(self) -> bool:
        return all(self.match.position["moves"])

    @property
    @remembered
    def people(self) -> list[Seat]:
        """The seats of the users who have not left the game."""
        return [seat for seat in self.seats if seat.user_id and not self.has_left(seat)]

    @property
    def peoples_seats(self) -> list[Seat]:
        """Those of `people`, and on one device those of everybody who shares it."""
        return [seat for seat in self.seats if not seat.bot and not self.has_left(seat)]

    @property
    @remembered
    def due_seats(self) -> list[Seat]:
        return [self.seats[index] for index in self.match.due.seats] if self.playing else []

    @property
    def downtime_owed(self) -> timedelta:
        """How long the site has been down since the table was saved."""
        return timedelta(seconds=max(0.0, self.uptime.downtime - self.table.downtime_seen))

    @property
    @remembered
    def clock(self) -> Clock:
        table = self.table
        started = table.turn_started + self.downtime_owed if table.turn_started else self.now
        return Clock(
            table.time_control,
            tuple(
                SeatTime(
                    s.bank,
                    s.extra_seconds,
                    self.run_by_bot(s) or self.is_awaited(s),
                    s.spare_seconds,
                )
                for s in self.seats
            ),
            min(started, self.now),
            self.match.due.seats if self.playing and not table.paused else (),
            self.everybody_moved,
            self.uptime.recovering_until,
        )

    @cached_property
    def blocks(self) -> set[tuple[int, int]]:
        """Who at the table blocks whom."""
        users = [seat.user_id for seat in self.seats if seat.user_id]
        among = Block.objects.filter(blocker__in=users, blocked__in=users)
        return set(among.values_list("blocker", "blocked")) if len(users) > 1 else set()

    @cached_property
    def invitations(self) -> list[Invitation]:
        """They are read only for a game that has not begun, so that moves cost no query."""
        if self.table.started_at:
            return []
        return list(self.table.invitations.select_related("user", "sender").order_by("pk"))

    @property
    def is_draw(self) -> bool:
        places = self.match.due.places
        return places is not None and is_drawn(places, self.match.teams)

    def wins_of(self, seat: Seat) -> int:
        """The running score of a series of rematches, this game included."""
        return seat.wins_before + (seat.place == 1 and not self.is_draw)

    def has_left(self, seat: Seat) -> bool:
        return seat.departed or seat.index in self.match.position["leavers"]

    def is_in_game(self, seat: Seat) -> bool:
        """Whether the seat's place is still open: its player has neither left nor gone out."""
        return not self.has_left(seat) and self.game.in_game(self.match.state, seat.index)

    def are_partners(self, seat: Seat, other: Seat) -> bool:
        teams = self.match.teams
        return teams is not None and seat is not other and teams[seat.index] == teams[other.index]

    def run_by_bot(self, seat: Seat) -> bool:
        return bool(seat.bot) or seat.stand_in or self.has_left(seat)

    def waits_on(self, user: User) -> bool:
        own = self.own_seat(user)
        return own is not None and self.acting_seat(own) in self.due_seats

    def is_awaited(self, seat: Seat) -> bool:
        """Whether the table waits, with no clock, for this player's first move.

        Until the banks start, that is any move: the first may be taken back, or be one of several.
        """
        if not self.policy.waits_for_first_move:
            return False
        is_due = seat.index in self.match.due.seats
        return not seat.has_moved or (is_due and seat.bank is not None and not self.everybody_moved)

    @property
    @remembered
    def awaited(self) -> list[Seat]:
        return [*filter(self.is_awaited, self.people)]

    @property
    def offers(self) -> list[Offer]:
        return self.table.offers or []

    def offer_for(self, seat: Seat | None) -> Offer | None:
        """The latest one that the seat may answer, or else the latest that is open, or made."""
        if not self.table.offers:
            return None
        standing = [offer for offer in self.offers if not offer["declined"]]
        theirs = [offer for offer in standing if seat and offer["seat"] != seat.index]
        return (theirs or standing or self.offers)[-1]

    def is_present(self, seat: Seat) -> bool:
        return seat.seen_at is not None and self.uptime.up_at - seat.seen_at < ABSENT_AFTER

    def own_seat(self, user: User | None) -> Seat | None:
        return next((seat for seat in self.seats if user and seat.user_id == user.pk), None)

    def acting_seat(self, own: Seat) -> Seat:
        """On one device, its owner acts for whichever person is to move."""
        due = self.due_seats if self.table.one_device else ()
        return next((seat for seat in due if not self.run_by_bot(seat)), own)

    def owner_of(self, seat: Seat) -> Seat:
        """The seat of the user who acts for this one."""
        return seat if seat.user_id else next((s for s in self.seats if s.user_id), seat)

    def seat_of(self, caller: Caller) -> Seat:
        """The seat for which the caller may act."""
        own = self.own_seat(caller.user)
        if own is None:
            raise Problem("forbidden", _("You do not sit at this table."))
        self.refuse_program(caller)
        return self.acting_seat(own)

    def refuse_program(self, caller: Caller) -> None:
        if caller.by_token and not self.policy.admits_programs:
            refuse(FOR_PEOPLE)

    def check_screen(self, user: User | None) -> None:
        """A television is a spectator, even in the browser of a `user` who plays here."""
        privacy.check_viewer(self.table.club, user)
        if not self.policy.admits_spectators:
            history.refuse_closed(self.table)

    def check_viewer(self, caller: Caller | None) -> None:
        privacy.check_viewer(self.table.club, caller.user if caller else None)
        if caller and self.own_seat(caller.user):
            self.refuse_program(caller)
        elif not self.policy.admits_spectators:
            history.refuse_closed(self.table)
