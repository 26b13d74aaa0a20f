"""Who has how long. A `Clock` is a value: it reads no time and no database by itself."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import NamedTuple

DAY_SECONDS = 86_400
FIRST_MOVE_SECONDS = 90
"""Banks start once everybody has moved. Until then a table that does not wait allows this."""
NETWORK_GRACE_SECONDS = 0.4
RECONNECTION_SECONDS = 30
REFILL_SECONDS = 10
"""Each move that is made in time gives so much of the time for reconnecting back."""
LEAST_AFTER_TAKEBACK = 1.0


@dataclass(frozen=True)
class TimeControl:
    """One of: nothing, a time for each turn, a bank with its increment, or days for each move."""

    turn_seconds: int | None = None
    bank_seconds: int | None = None
    increment_seconds: int = 0
    turn_days: int | None = None

    @property
    def is_timed(self) -> bool:
        return self.has_bank or self.turn_limit is not None

    @property
    def has_bank(self) -> bool:
        return self.bank_seconds is not None

    @property
    def is_slow(self) -> bool:
        return self.turn_days is not None

    @property
    def turn_limit(self) -> int | None:
        return self.turn_days * DAY_SECONDS if self.turn_days else self.turn_seconds


class SeatTime(NamedTuple):
    bank: float | None = None
    extra: int | None = None
    """Seconds added to this turn for a dropped connection."""
    exempt: bool = False
    """A bot plays the seat, or the table waits for its player's first move."""
    spare: int = RECONNECTION_SECONDS
    """What the next dropped connection may add."""


@dataclass(frozen=True)
class Clock:
    control: TimeControl
    seats: tuple[SeatTime, ...]
    turn_started: datetime
    due: Sequence[int] = ()
    everybody_moved: bool = True
    held_until: datetime | None = None
    """Nobody runs out of time before this, while players come back after an outage."""

    def allowance(self, seat: int) -> float | None:
        """The seconds that the seat has for a whole turn, or None if it has no limit."""
        own = self.seats[seat]
        if own.exempt:
            return None
        if own.bank is not None:
            return own.bank if self.everybody_moved else FIRST_MOVE_SECONDS
        limit = self.control.turn_limit
        return None if limit is None else limit + (own.extra or 0)

    def deadline(self, seat: int) -> datetime | None:
        """When a seat that is due runs out of time."""
        if seat not in self.due or (seconds := self.allowance(seat)) is None:
            return None
        end = self.turn_started + timedelta(seconds=seconds + NETWORK_GRACE_SECONDS)
        return max(end, self.held_until or end)

    def turn_left(self, seat: int, now: datetime) -> float | None:
        seconds = self.allowance(seat) if seat in self.due else None
        return None if seconds is None else max(0.0, seconds - self._gone(now))

    @property
    def running(self) -> list[int]:
        if self.control.has_bank and not self.everybody_moved:
            return []
        return [seat for seat in self.due if self.allowance(seat) is not None]

    def face(self, seat: int, now: datetime) -> float | None:
        """What the seat's clock shows."""
        if seat in self.running:
            return self.turn_left(seat, now)
        return self.seats[seat].bank if self.control.has_bank else self.control.turn_limit

    def after_turn(self, at: datetime, now: datetime, mover: int | None) -> "Clock":
        """Those who were due are charged up to `at`, and the next turn starts `now`."""
        seats = list(self.seats)
        for seat, own in enumerate(self.seats):
            left = self.turn_left(seat, at) or 0
            unused = min(own.extra or 0, int(left))
            earned = REFILL_SECONDS if seat == mover and left else 0
            spare = min(RECONNECTION_SECONDS, own.spare + unused + earned)
            seats[seat] = own._replace(extra=None, spare=spare)
        for seat in self.running if self.control.has_bank else ():
            bonus = self.control.increment_seconds if seat == mover else 0
            seats[seat] = seats[seat]._replace(bank=(self.turn_left(seat, at) or 0) + bonus)
        return replace(self, seats=tuple(seats), turn_started=now)

    def after_takeback(self, seat: int) -> "Clock":
        """A move that is taken back returns its increment; the time spent on it stays spent."""
        if (bank := self.seats[seat].bank) is None:
            return self
        least = min(bank, LEAST_AFTER_TAKEBACK)
        return self._with(seat, bank=max(least, bank - self.control.increment_seconds))

    def extended(self, seat: int) -> "Clock":
        """More time for a dropped connection. A bank or a day needs none."""
        own = self.seats[seat]
        if self.control.turn_seconds is None or own.extra:
            return self
        return self._with(seat, extra=own.spare, spare=0)

    def restarted(self, now: datetime) -> "Clock":
        return replace(self, turn_started=now)

    def _with(self, seat: int, **values: float) -> "Clock":
        changed = self.seats[seat]._replace(**values)  # type: ignore[arg-type]
        return replace(self, seats=(*self.seats[:seat], changed, *self.seats[seat + 1 :]))

    def _gone(self, now: datetime) -> float:
        return max(0.0, (now - self.turn_started).total_seconds())
