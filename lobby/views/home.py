"""The front page."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from accounts.callers import signed_in, visitor
from accounts.models import User
from core.prepared import Prepared
from games.engine import registry
from games.engine.game import Game
from games.models import Seat
from lobby import call_me, lists, own_tables, today
from lobby.search import terms
from realtime import online
from realtime.pages import viewer_of

RECENT_TABLES = 100
"""The order of the games rests on this many, so that a long history costs no more."""


def home(request: HttpRequest) -> HttpResponse:
    user = visitor(request)
    viewer, played, searchable = viewer_of(user), _last_played(user), terms.searchable()
    games = played + [game for game in registry.every() if game not in played]
    context = {
        "games": games,
        "has_played": bool(played),
        "sought": next(game for game in games if game.name in searchable),
        # This page's own socket is yet to connect.
        "online": online.online_count() + bool(user and not online.online_among([user.pk])),
        "waiting": lists.SEARCHES.rows_for(viewer),
        "tables": lists.OPEN_TABLES.rows_for(viewer),
        "asked_for_call": call_me.is_asked(user, ""),
    } | today.context(user)
    return render(request, "lobby/home.html", context | (own_tables.context(user) if user else {}))


def _last_played(user: User | None) -> list[Game[Any]]:
    if user is None:
        return []
    names = [name for (name,) in _games_of(user.pk)]
    return [registry.find(name) for name in dict.fromkeys(names) if name in registry.names()]


@Prepared
def _games_of(user: Any) -> QuerySet[Seat, Any]:
    return Seat.objects.filter(user=user).order_by("-pk").values_list("table__game")[:RECENT_TABLES]


@never_cache
@signed_in
def own_tables_part(request: HttpRequest, user: User) -> HttpResponse:
    return render(request, "lobby/own_tables.html", own_tables.context(user))
