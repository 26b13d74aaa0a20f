"""The standings and games as the API lists them, and keeping such work for all who ask."""

import hashlib
import json
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from django.core.cache.backends.locmem import LocMemCache
from django.db.models import Count, Q, Sum
from django.utils.translation import get_language

from games.models import Status
from tournaments import results
from tournaments.models import Tournament

T = TypeVar("T")
_kept = LocMemCache("tournament-listings", {"OPTIONS": {"MAX_ENTRIES": 64}})
NAMED_BY = ("user__username", "user__nickname", "user__is_active", "user__must_rename")
SHOWN_BY = ("state", "suspended", "user", "user__avatar", "user__is_guest", *NAMED_BY)


class Listing(NamedTuple):
    standings: str
    games: str
    """Both are JSON."""
    players: dict[int, int]
    """The ids in the standings, by user."""


def of(tournament: Tournament) -> Listing:
    return kept(tournament, _encode)


def kept(tournament: Tournament, make: Callable[[results.Results], T]) -> T:
    """It is never stale: the database is asked each time whether anything has changed."""
    key, stamp = f"{make.__name__}:{tournament.code}:{get_language()}", _stamp(tournament)
    known: tuple[bytes, T] | None = _kept.get(key)
    if known and known[0] == stamp:
        return known[1]
    made = make(results.read(tournament))
    if _stamp(tournament) == stamp:
        _kept.set(key, (stamp, made))
    return made


def _stamp(tournament: Tournament) -> bytes:
    """It changes with all that `results.read` finds, and reads no logs."""
    games = tournament.pairings.aggregate(
        paired=Count("pk"),
        seated=Count("table"),
        playing=Count("pk", filter=Q(table__status=Status.PLAYING)),
        annulled=Sum("pk", filter=Q(table__entry__annulled=True)),
    )
    entrants = tournament.entrants.order_by("pk").values_list("pk", *SHOWN_BY)
    return hashlib.sha256(repr((games, list(entrants))).encode()).digest()


def _encode(found: results.Results) -> Listing:
    standings = [
        {
            "id": line.player,
            "name": found.entrants[line.player].user.name,
            "place": line.place,
            "points": line.points,
            "tie_breaks": line.tie_breaks,
            "state": found.entrants[line.player].state,
        }
        for line in found.lines
    ]
    games = [
        {
            "round": meeting.outcome.round,
            "table": meeting.table,
            "status": meeting.status,
            "players": meeting.outcome.players,
            "places": meeting.outcome.places,
        }
        for meeting in found.meetings
    ]
    players = {entrant.user_id: pk for pk, entrant in found.entrants.items()}
    return Listing(json.dumps(standings, ensure_ascii=False), json.dumps(games), players)
