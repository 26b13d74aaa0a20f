"""The cards of the day, and when an open page must fetch them again."""

import hashlib
from typing import Any

from django.core.cache import cache
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from core.prepared import Prepared
from core.types import Json
from games.engine import registry
from games.models import OPEN, Kind, Table, site_date
from ladder import streaks
from lobby import gatherings
from realtime import pages
from tournaments.models import Tournament

TOPIC = "today"
"""For what all visitors share. A player's own result comes as a frame of the same type."""


def version(key: str = "") -> Json:
    return _version_of(_public_tournaments())


@Prepared
def _public_tournaments() -> QuerySet[Tournament, Any]:
    public = Tournament.objects.filter(listed=True, status__in=OPEN).order_by("pk")
    return public.values_list("pk", "name", "status", "round", "starts_at")


def _version_of(shown: list[Any]) -> Json:
    evening = gatherings.evening()
    known = repr((site_date(), evening, evening <= timezone.now(), shown))
    return {"version": hashlib.sha256(known.encode()).hexdigest()[:16]}


def announce_change() -> None:
    if (now := version()) != cache.get("lobby:today"):
        cache.set("lobby:today", now, None)
        pages.topic_changed(TOPIC)


def context(user: User | None) -> Json:
    # The version is read first, so that a change in between makes the page fetch again.
    public = _public_tournaments()
    read = _version_of(public)
    gathering = gatherings.upcoming(user) if public else gatherings.Gathering(gatherings.evening())
    return {
        "today_version": read["version"],
        "streak": streaks.of(user),
        "gathering": gathering,
        "is_reminded": gatherings.is_asked(user, gathering),
    }


def games_of_the_day(user: User | None) -> list[Json]:
    counted: dict[str, bool] = {}
    scores: dict[str, int | None] = {}
    if user:
        day = site_date()
        attempts = Table.objects.filter(kind=Kind.DAILY, day=day, creator=user)
        for name, status, is_counted in attempts.values_list("game", "status", "counted"):
            counted[name] = is_counted and status not in OPEN
        scores = dict(user.results.filter(day=day.toordinal()).values_list("game", "score"))
    return [
        {
            "game": game,
            # An attempt that was given up is spent too, and has no score.
            "played": counted.get(game.name) is True,
            "begun": counted.get(game.name) is False,
            "score": scores.get(game.name),
        }
        for game in registry.every()
        if game.daily
    ]
