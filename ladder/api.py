"""Ladders and profiles in the HTTP API."""

from datetime import datetime
from typing import Annotated, Any, Literal

import orjson
from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.encoding import escape_uri_path
from django.utils.translation import gettext as _
from ninja import Field, Router, Schema

from accounts.api import ERRORS, identify
from accounts.callers import origin_of
from accounts.models import User
from core.problems import Problem
from core.types import Json
from games.engine import registry
from ladder import ladders, profiles
from ladder.awards import collection
from ladder.ladders import options_of
from ladder.ledger import TallyRow
from ladder.models import ALL_TIME

router = Router(tags=["ladder"])
PAGE = 50
Number = Annotated[int, Field(ge=1, le=10**9)]


class Standing(Schema):
    rank: int
    name: str
    rating: int
    games: int
    provisional: bool


class LadderPage(Schema):
    results: list[Standing]
    next: str | None


class Award(Schema):
    key: str
    title: str
    at: datetime


class Profile(Schema):
    name: str
    joined: str
    ratings: list[dict[str, Any]]
    totals: list[dict[str, Any]]
    head_to_head: list[dict[str, Any]]
    computer_ratings: list[dict[str, Any]] = Field(default_factory=list)
    awards: list[Award] = Field(default_factory=list)


class Games(Schema):
    results: list[dict[str, Any]]
    next: str | None


def _with(request: HttpRequest, name: str, value: int) -> str:
    query = request.GET.copy()
    query[name] = str(value)
    return f"{origin_of(request)}{escape_uri_path(request.path)}?{query.urlencode()}"


def _viewer(request: HttpRequest) -> User | None:
    return caller.user if (caller := identify(request)) else None


def _ratings(rows: QuerySet[Any]) -> list[Any]:
    rows = rows.filter(period=ALL_TIME).order_by("ladder")
    return list(rows.values("ladder", "games", "wins", "provisional", rating=F("shown")))


@router.get("/ladder/{game}", response={200: LadderPage, **ERRORS}, summary="A game's ladder")
def get_ladder(
    request: HttpRequest,
    game: str,
    period: Literal["all", "month"] = "all",
    page: Number = 1,
    q: str = "",
    against: Literal["people", "computer"] = "people",
) -> Json:
    """A variant with a ladder of its own is named like `nardy-short`."""
    identify(request)
    if game not in ladders.ladders() and game not in registry.names():
        raise Problem("not_found", _("There is no such ladder."))
    month = ladders.month_of(timezone.now()) if period == "month" else ALL_TIME
    rows = ladders.page_of(game, month, (page - 1) * PAGE, PAGE + 1, q[:40], against == "computer")
    return {
        "results": [
            {
                "rank": vars(row)["rank"],
                "name": row.user.name,
                "rating": row.shown,
                "games": row.games,
                "provisional": row.provisional,
            }
            for row in rows[:PAGE]
        ],
        "next": _with(request, "page", page + 1) if len(rows) > PAGE else None,
    }


@router.get("/players/{name}", response={200: Profile, **ERRORS}, summary="A player's profile")
def get_profile(request: HttpRequest, name: str) -> Json:
    viewer, user = _viewer(request), profiles.find(name)
    return {
        "name": user.name,
        "joined": user.date_joined.date().isoformat(),
        "ratings": _ratings(user.ratings.all()),
        "computer_ratings": _ratings(user.computer_ratings.all()),
        "awards": collection.listed(collection.of(user)),
        "totals": [
            row | {"variant": _in_full(row["game"], row["variant"])}
            for row in user.tallies.order_by("game", "variant").values(
                "game", "variant", *TallyRow._fields
            )
        ],
        "head_to_head": [
            {"name": rival.pop("user").name} | rival
            for rival in profiles.head_to_head(user, viewer)
        ],
    }


@router.get("/players/{name}/games", response={200: Games, **ERRORS}, summary="A player's games")
def get_games(request: HttpRequest, name: str, before: Number = 10**9) -> Json:
    viewer = _viewer(request)
    rows = profiles.history(profiles.find(name), viewer, PAGE + 1, entry__lt=before)
    return {
        "results": [
            {
                name: getattr(row, name)
                for name in ("game", "kind", "place", "outcome", "rating", "change")
            }
            | {"computer_rating": row.computer_rating, "computer_change": row.computer_change}
            | {
                "id": row.entry.table.code,
                "ended": row.entry.table.ended_at,
                "annulled": row.entry.annulled,
            }
            | {"players": [seat.name for seat in row.entry.table.seat_list]}
            for row in rows[:PAGE]
        ],
        "next": _with(request, "before", rows[PAGE - 1].entry_id) if len(rows) > PAGE else None,
    }


def _in_full(game: str, variant: str) -> str:
    options = options_of(registry.find(game), variant)
    return variant and orjson.dumps(options, option=orjson.OPT_SORT_KEYS).decode()
