"""Tournaments with an hour: making the next of each series, and reminding those who joined."""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from games.models import Status, site_date
from tournaments import notifications, rounds
from tournaments.lookup import changing
from tournaments.models import STAYING, Ending, Series, Terms, Tournament


def next_start(series: Series) -> datetime | None:
    """In the site's time zone, whatever the owner's own is."""
    days = (site_date() + timedelta(days=ahead) for ahead in range(8))
    zone = timezone.get_default_timezone()
    starts = (
        datetime.combine(d, series.time, zone) for d in days if d.weekday() in series.weekdays
    )
    return next((at for at in starts if at > timezone.now()), None) if series.active else None


def _terms_of(series: Series) -> dict[str, Any]:
    return {field.name: getattr(series, field.name) for field in Terms._meta.fields}


def schedule() -> None:
    for series in Series.objects.filter(active=True):
        if at := next_start(series):
            # One that was cancelled keeps its row, and so is not made again.
            fields = _terms_of(series) | {"listed": True, "due_at": at}
            Tournament.objects.get_or_create(series=series, starts_at=at, defaults=fields)


@transaction.atomic
def follow(series: Series) -> None:
    """After a change of the series, its coming tournament changes too, and keeps its players."""
    at = next_start(series)
    coming = series.tournaments.filter(status=Status.WAITING, starts_at__gt=timezone.now())
    for code in list(coming.values_list("code", flat=True)):
        with changing(code) as tournament:
            taken = series.tournaments.filter(starts_at=at).exclude(code=code).exists()
            if tournament.status != Status.WAITING:
                continue
            if at is None or taken:
                rounds.end(tournament, Ending.CANCELLED)
                # If the series is held again, so is this hour.
                tournament.series = None
            else:
                vars(tournament).update(_terms_of(series))
                tournament.reminded &= tournament.starts_at == at
                tournament.starts_at = tournament.due_at = at
    schedule()


def remind() -> None:
    soon = timezone.now() + notifications.REMINDER_BEFORE
    near = Tournament.objects.filter(
        status=Status.WAITING, reminded=False, due_at__lte=soon, starts_at__isnull=False
    )
    for tournament in near:
        # A reminder's key makes it once, however many workers get here.
        for entrant in tournament.entrants.filter(state__in=STAYING).select_related("user"):
            notifications.remind(entrant.user, tournament)
        near.filter(pk=tournament.pk).update(reminded=True)
