"""Starting a search, joining another's, and waiting for rivals."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import callers
from accounts.callers import signed_in
from accounts.models import User
from core.problems import Problem
from games.engine import registry
from games.engine.game import Game
from games.views.catalogue import game_or_404
from lobby import call_me, lists
from lobby.search import searches, terms


def queue_page(request: HttpRequest, name: str) -> HttpResponse:
    game, user = game_or_404(name), callers.visitor(request)
    search = searches.state_of(user) if user and request.method != "POST" else None
    if search and search["page"] != request.path:
        search = None
    # A guest comes here only to wait for the answer of the player whom they tapped.
    if user is None or (user.is_guest and not search):
        return _register_first(name)
    if not terms.has_ranked_play(game):
        raise Problem("not_found", _("This game has no ranked play."))
    if request.method == "POST":
        if not user.is_barred:
            _enter(request, game)
        return redirect("queue", name)
    clocks = terms.clocks_of(game)
    context = {
        "game": game,
        "games": [other for other in registry.every() if terms.has_ranked_play(other)],
        "search": search if search and search["status"] != "seated" else None,
        "clocks": {key: terms.clock_in_words(clock) for key, clock in clocks.items()},
        "seeks": lists.recent_seeks(user),
        "is_summoned": call_me.is_asked(user, name),
    }
    return render(request, "lobby/search.html", context)


def _enter(request: HttpRequest, game: Game[Any]) -> None:
    asked = request.POST
    preset = next((p for p in game.presets if p.key == asked.get("preset")), game.presets[0])
    seats = next((n for n in game.seat_counts if str(n) == asked.get("seats")), terms.ANY_SIZE)
    searches.start(callers.player(request), game, preset, seats, asked.get("clock", ""))


def _register_first(game: str) -> HttpResponse:
    return redirect_to_login(reverse("queue", args=[game]), reverse("account_signup"))


@require_POST
def join(request: HttpRequest, number: int) -> HttpResponse:
    user = callers.visitor(request)
    seek = searches.find(number, user)
    if seek is None:
        messages.info(request, _("That player is no longer looking for a game."))
        return redirect("home")
    if (user is None or user.is_guest) and not searches.takes_guest(seek):
        messages.info(request, _("Ranked games are for registered players."))
        return _register_first(seek.game)
    if not (user and user.is_barred):
        searches.join(callers.player(request), seek)
    return redirect("queue", seek.game)


@require_POST
@signed_in
def leave(request: HttpRequest, user: User) -> HttpResponse:
    searches.stop(user)
    return redirect("home")
