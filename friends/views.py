"""The friends' page, following, choosing a game to challenge at, and the setting."""

from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import callers
from accounts.models import User
from accounts.preferences import back
from core import limits
from core.problems import Problem
from friends import players
from friends.models import Challengers, Privacy
from games.engine import registry
from ladder import profiles

MOST_RIVALS = 5


@never_cache
def friends_page(request: HttpRequest) -> HttpResponse:
    viewer, query, refusal = callers.visitor(request), request.GET.get("q", "").strip(), None
    try:
        found = players.search(query, callers.counted_as(request))
    except Problem as problem:
        found, refusal = [], problem.message
    context = {"query": query, "found": players.cards(viewer, found), "refusal": refusal}
    if "HX-Request" in request.headers:
        return render(request, "friends/found.html", context)
    met = players.cards(viewer, players.lately_met(viewer)) if viewer else []
    return render(request, "friends/friends.html", context | {"met": met})


@never_cache
@callers.signed_in
def lists(request: HttpRequest, user: User) -> HttpResponse:
    return render(request, "friends/lists.html", {"whole": "whole" in request.GET})


@require_POST
def follow(request: HttpRequest, name: str) -> HttpResponse:
    other = profiles.find(name)
    try:
        players.set_follow(callers.player(request).user, other, "unfollow" not in request.POST)
    except Problem as problem:
        messages.error(request, problem.message)
    return back(request)


def challenge(request: HttpRequest) -> HttpResponse:
    rivals = list(dict.fromkeys(map(profiles.find, request.GET.getlist("to")[:MOST_RIVALS])))
    if not rivals:
        return redirect("friends")
    names = ", ".join(rival.name for rival in rivals)
    context = {
        "names": names,
        "games": [game for game in registry.every() if len(rivals) + 1 in game.seat_counts],
        "choices": urlencode({"mode": "friends", "invite": names}),
    }
    return render(request, "friends/challenge.html", context)


@require_POST
@callers.signed_in
def set_challengers(request: HttpRequest, user: User) -> HttpResponse:
    chosen = request.POST.get("challengers")
    if chosen not in Challengers.values:
        raise Problem("bad_request", _("Choose who may challenge you."))
    limits.spend("settings", user.pk)
    Privacy.objects.update_or_create(user=user, defaults={"challengers": chosen})
    messages.success(request, _("Saved."))
    return redirect("settings")
