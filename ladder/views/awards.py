"""The page of all awards, as the visitor or another player has them."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts import looks
from accounts.callers import visitor
from ladder import profiles, ranks
from ladder.awards import collection


def awards(request: HttpRequest, name: str | None = None) -> HttpResponse:
    user = visitor(request)
    player = profiles.find(name) if name else user
    context = {
        "player": player,
        "is_own": player == user,
        "collection": collection.of(player),
        "in_use": looks.in_force(request.COOKIES, user).values(),
        "ranks": ranks.RANKS,
    }
    return render(request, "ladder/awards.html", context)
