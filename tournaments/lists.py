"""Which tournaments a visitor is shown."""

from django.db.models import Count, F, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.models import OPEN, Status
from tournaments.models import State, Tournament

SHOWN = 30


def _counted(found: QuerySet[Tournament]) -> QuerySet[Tournament]:
    counted = ~Q(entrants__state=State.REMOVED) & Q(entrants__suspended=False)
    return found.annotate(players=Count("entrants", filter=counted))


def _soonest_first(found: QuerySet[Tournament]) -> QuerySet[Tournament]:
    order = ("status", F("starts_at").asc(nulls_last=True), "-pk")
    return _counted(found.filter(status__in=OPEN)).order_by(*order)


def _of(user: User) -> QuerySet[Tournament]:
    entered = user.entrants.exclude(state=State.REMOVED).values("tournament")
    return Tournament.objects.filter(Q(pk__in=entered) | Q(organiser=user))


def _public(user: User | None) -> QuerySet[Tournament]:
    found = Tournament.objects.filter(listed=True)
    found = found.exclude(organiser__banned_until__gt=timezone.now())
    return found.exclude(organiser__in=user.blocks.values("blocked")) if user else found


def own(user: User | None) -> list[Tournament]:
    return list(_soonest_first(_of(user))[:SHOWN]) if user else []


def coming(user: User | None) -> list[Tournament]:
    return list(_soonest_first(_public(user))[:SHOWN])


def past(user: User | None) -> list[Tournament]:
    found = _public(user) | _of(user) if user else _public(user)
    newest = found.exclude(status__in=OPEN).filter(round__gt=0).order_by("-ended_at")
    codes = list(newest.values_list("pk", flat=True)[:SHOWN])
    return list(_counted(Tournament.objects.filter(pk__in=codes)).order_by("-ended_at"))


def next_public(user: User | None) -> Tournament | None:
    """The soonest that can still be joined. The site's own come before those of players."""
    joinable = _public(user).filter(round__lt=F("rounds"))
    with_hour = joinable.exclude(status=Status.WAITING, starts_at=None)
    return (
        _soonest_first(with_hour.filter(series__isnull=False)).first()
        or _soonest_first(with_hour).first()
    )
