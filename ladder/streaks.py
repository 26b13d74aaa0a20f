"""The site's one streak: the days in a row on which a player played a game or tried a puzzle.

Days turn at midnight in the site's time zone. A game marks one day, when it ends.
"""

import calendar
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import IntegerField, OuterRef, Q, QuerySet, Subquery
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.utils import timezone

from accounts.models import User
from core.prepared import Prepared
from games.models import Actor, Kind, Move, Seat, Status, Table, site_date
from ladder.models import PlayedDay

DAY = timedelta(days=1)
ONE_SITTING = timedelta(hours=6)


def day_of(began: datetime, ended: datetime) -> date:
    """The day that a game counts for.

    It is the day when it began, so that midnight takes nothing from a player who is at the table.
    A game that outlasts one sitting, such as a slow one, counts for its last day instead.
    """
    moment = began if ended - began <= ONE_SITTING else ended
    return timezone.localdate(moment, timezone.get_default_timezone())


class CalendarDay(NamedTuple):
    date: date
    played: bool
    is_today: bool
    is_ahead: bool


@dataclass(frozen=True)
class Streak:
    days: Collection[date]
    today: date

    @property
    def played_today(self) -> bool:
        return self.today in self.days

    @cached_property
    def length(self) -> int:
        """A streak that reaches yesterday stands until today is over."""
        return self._run_until(self.today if self.played_today else self.today - DAY)

    @cached_property
    def best(self) -> int:
        ends = (day for day in self.days if day + DAY not in self.days)
        return max(map(self._run_until, ends), default=0)

    def week(self) -> list[CalendarDay]:
        """The last seven days."""
        return [self._marked(self.today - back * DAY) for back in range(6, -1, -1)]

    def month(self, first: date) -> list[list[CalendarDay | None]]:
        """Weeks from Monday, with gaps for the days of other months."""
        return [
            [self._marked(first.replace(day=number)) if number else None for number in week]
            for week in calendar.Calendar().monthdayscalendar(first.year, first.month)
        ]

    def _marked(self, day: date) -> CalendarDay:
        return CalendarDay(day, day in self.days, day == self.today, day > self.today)

    def _run_until(self, last: date) -> int:
        return next(n for n in range(len(self.days) + 1) if last - n * DAY not in self.days)


@Prepared
def _days(user: Any) -> QuerySet[PlayedDay, Any]:
    return PlayedDay.objects.filter(user=user).values_list("day")


@Prepared
def _unmarked(user: Any, since: Any) -> QuerySet[Table]:
    is_on = Q(status=Status.PLAYING, started_at__gte=since)
    has_ended = Q(counted=False, ended_at__isnull=False)
    tables = Table.objects.filter(is_on | has_ended, seats__user=user, seats__has_moved=True)
    return tables.only("started_at", "ended_at")


def of(user: User | None) -> Streak:
    today = site_date()
    if user is None:
        return Streak(frozenset(), today)
    days = {day for (day,) in _days(user.pk)}
    if not {today, today - DAY} <= days:
        days.update(_days_to_be_marked(user, today))
    return Streak(days, today)


def _days_to_be_marked(user: User, today: date) -> Iterator[date]:
    """Those of games that have only just ended, and of one that is on since before midnight."""
    now = timezone.now()
    for table in _unmarked(user.pk, now - ONE_SITTING):
        began, ended = table.started_at, table.ended_at
        if began and (ended or day_of(began, now) < today):
            yield day_of(began, ended or now)


def mark_today(user: User) -> None:
    PlayedDay.objects.get_or_create(user=user, day=site_date())


@Prepared
def _last_moves(table: Any) -> QuerySet[Seat, Any]:
    moves = Move.objects.filter(table=table, actor=Actor.PERSON, entry__has_key="move")
    own = moves.alias(seat=Cast(KT("entry__seat"), IntegerField())).filter(seat=OuterRef("index"))
    last_move = Subquery(own.order_by("-index").values("created_at")[:1])
    return Seat.objects.filter(table=table, user__is_active=True).values_list("user", last_move)


def mark_game(table: Table) -> None:
    """For each player who made a move. Their last one ends it, so that a game which the clock
    or the clean-up closes long afterwards marks no day on which they were away."""
    if table.kind == Kind.DEVICE:
        return
    days = [
        PlayedDay(user_id=user, day=day_of(table.started_at, moved))
        for user, moved in _last_moves(table.pk)
        if moved and table.started_at
    ]
    PlayedDay.objects.bulk_create(days, ignore_conflicts=True)


def hand_over(guest: User, user: User) -> None:
    """Their days are joined, so two short streaks may become one."""
    days = [PlayedDay(user=user, day=theirs.day) for theirs in guest.played_days.all()]
    PlayedDay.objects.bulk_create(days, ignore_conflicts=True)
    guest.played_days.all().delete()
