"""The front page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from accounts.callers import signed_in, visitor
from accounts.models import User
from core.types import Json
from games.engine import registry
from games.models import site_date
from ladder import ladders, profiles
from ladder.models import ALL_TIME
from lobby import call_me, lists, own_tables
from lobby.search import terms
from realtime import online

LEADERS = 3


def home(request: HttpRequest) -> HttpResponse:
    user = visitor(request)
    viewer = lists.viewer_of(user)
    main, *others = registry.every()
    context = {
        "main": main,
        "others": others,
        "rival_games": [game for game in registry.every() if terms.has_ranked_play(game)],
        "is_returning": user is not None and (not user.is_guest or user.seats.exists()),
        "days": _games_of_the_day(user),
        # This page's own socket is yet to connect.
        "online": online.online_count() + bool(user and not online.online_among([user.pk])),
        "seeks": lists.SEEKS.rows_for(viewer),
        "tables": lists.OPEN_TABLES.rows_for(viewer),
        "watch": lists.GAMES_TO_WATCH.rows_for(viewer),
        "leaders": ladders.page_of(main.name, ALL_TIME, 0, LEADERS),
        "is_summoned": call_me.is_asked(user, ""),
    }
    return render(request, "lobby/home.html", context | (own_tables.context(user) if user else {}))


@never_cache
@signed_in
def own_tables_part(request: HttpRequest, user: User) -> HttpResponse:
    return render(request, "lobby/own_tables.html", own_tables.context(user))


def _games_of_the_day(user: User | None) -> list[Json]:
    today = user.results.filter(day=site_date().toordinal()) if user else None
    played = set() if today is None else set(today.values_list("game", flat=True))
    return [
        {
            "game": game,
            "played": game.name in played,
            "streak": profiles.daily_streak(user, game.name) if user else 0,
        }
        for game in registry.every()
        if game.daily
    ]
