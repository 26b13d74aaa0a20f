"""The front page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from accounts.callers import signed_in, visitor
from accounts.models import User
from games.engine import registry
from ladder import ladders
from ladder.models import ALL_TIME
from lobby import call_me, lists, own_tables, today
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
        "rival_games": terms.searchable().values(),
        "is_returning": user is not None and (not user.is_guest or user.seats.exists()),
        # This page's own socket is yet to connect.
        "online": online.online_count() + bool(user and not online.online_among([user.pk])),
        "waiting": lists.SEARCHES.rows_for(viewer),
        "tables": lists.OPEN_TABLES.rows_for(viewer),
        "watch": lists.GAMES_TO_WATCH.rows_for(viewer),
        "leaders": ladders.page_of(main.name, ALL_TIME, 0, LEADERS),
        "asked_for_call": call_me.is_asked(user, ""),
    } | today.context(user)
    return render(request, "lobby/home.html", context | (own_tables.context(user) if user else {}))


@never_cache
@signed_in
def own_tables_part(request: HttpRequest, user: User) -> HttpResponse:
    return render(request, "lobby/own_tables.html", own_tables.context(user))
