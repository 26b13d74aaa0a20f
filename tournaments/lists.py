"""Which tournaments a visitor is shown."""

from typing import Any

from django.db.models import Count, F, Q, QuerySet
from django.utils import timezone

from accounts.models import Block, User
from core.prepared import Prepared
from games.models import OPEN, Status
from games.tables import privacy
from tournaments.models import Entrant, Series, State, Tournament

SHOWN = 30


def _counted(found: QuerySet[Tournament]) -> QuerySet[Tournament]:
    counted = ~Q(entrants__state=State.REMOVED) & Q(entrants__suspended=False)
    return found.annotate(players=Count("entrants", filter=counted))


def _soonest_first(found: QuerySet[Tournament], *before: str) -> QuerySet[Tournament]:
    order: tuple[Any, ...] = (*before, "status", F("starts_at").asc(nulls_last=True), "-pk")
    return _counted(found.filter(status__in=OPEN)).order_by(*order)


def _of(user: Any) -> QuerySet[Tournament]:
    entered = Entrant.objects.filter(user=user).exclude(state=State.REMOVED).values("tournament")
    return Tournament.objects.filter(Q(pk__in=entered) | Q(organiser=user))


def _public(user: Any, now: Any) -> QuerySet[Tournament]:
    found = Tournament.objects.filter(listed=True).exclude(organiser__banned_until__gt=now)
    blocked = Block.objects.filter(blocker=user).values("blocked")
    return found.exclude(organiser__in=blocked)


@Prepared
def _own(user: Any) -> QuerySet[Tournament]:
    return _soonest_first(_of(user))[:SHOWN]


def own(user: User | None) -> list[Tournament]:
    return privacy.visible_among(_own(user.pk), user) if user else []


@Prepared
def of_club(club: Any) -> QuerySet[Tournament]:
    return _soonest_first(Tournament.objects.filter(club=club))[:SHOWN]


@Prepared
def _coming(user: Any, now: Any) -> QuerySet[Tournament]:
    return _soonest_first(_public(user, now))[:SHOWN]


def coming(user: User | None) -> list[Tournament]:
    return _coming(user.pk if user else 0, timezone.now())


@Prepared
def _past(user: Any, now: Any, clubs: Any) -> QuerySet[Tournament]:
    found = (_public(user, now) | _of(user)).filter(privacy.among(clubs, "club"))
    newest = found.exclude(status__in=OPEN).filter(round__gt=0).order_by("-ended_at")
    return _counted(Tournament.objects.filter(pk__in=newest[:SHOWN])).order_by("-ended_at")


def past(user: User | None) -> list[Tournament]:
    return _past(user.pk if user else 0, timezone.now(), privacy.visible_clubs(user))


def of_series(series: Series) -> list[Tournament]:
    return list(_counted(series.tournaments.all()).order_by("-starts_at")[:SHOWN])


def own_series(user: User | None) -> list[Series]:
    return list(user.series.order_by("-active", "-changed_at")[:SHOWN]) if user else []


def next_public(user: User | None) -> Tournament | None:
    """The soonest that can still be joined. The site's own come before those of players."""
    return _next_public.first(user.pk if user else 0, timezone.now())


@Prepared
def _next_public(user: Any, now: Any) -> QuerySet[Tournament]:
    joinable = _public(user, now).filter(round__lt=F("rounds"))
    with_hour = joinable.exclude(status=Status.WAITING, starts_at=None)
    by_player = Q(series=None) | Q(organiser__isnull=False)
    return _soonest_first(with_hour.annotate(by_player=by_player), "by_player")[:1]
