"""Starting a game: with one tap, or from the form."""

from typing import Any
from urllib.parse import parse_qsl, urlencode

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from accounts import callers
from accounts.models import User
from core.problems import Problem
from games.actions import acts
from games.actions.create import Order, create
from games.engine.game import Game
from games.engine.texts import Refusal
from games.forms import NewTableForm, varied_bots
from games.models import Status, Table
from games.views.catalogue import game_or_404

LAST_CHOICES = "choices"
"""A cookie for each game's form."""


@require_POST
def play_now(request: HttpRequest, name: str) -> HttpResponse:
    game = game_or_404(name)
    if begun := _unfinished(game, callers.visitor(request)):
        return redirect(begun)
    seats = 1 if game.solo else game.usual_seats
    initial = {option.name: option.initial for option in game.options}
    options = game.presets[0].options if game.presets else initial
    order = Order(game.name, seats, options, varied_bots(game, seats - 1))
    return redirect(create(callers.player(request), order).table)


def new_table(request: HttpRequest, name: str) -> HttpResponse:
    game, user = game_or_404(name), callers.visitor(request)
    registered = user is not None and not user.is_guest
    posted = request.POST if request.method == "POST" else None
    remembered = dict(parse_qsl(request.COOKIES.get(LAST_CHOICES, "")))
    form = NewTableForm(game, registered, posted, initial=remembered | request.GET.dict())
    begun = _unfinished(game, user)
    if form.is_valid():
        try:
            caller = callers.player(request)
            with transaction.atomic():
                if begun:
                    acts.act(begun.code, caller, "resign")
                response = redirect(create(caller, form.order()).table)
        except Refusal as refusal:
            form.add_error(None, refusal.words(gettext))
        except Problem as problem:
            form.add_error(None, problem.message)
        else:
            made, age = urlencode(form.choices_made()), settings.SESSION_COOKIE_AGE
            response.set_cookie(
                LAST_CHOICES, made, age, path=request.path, httponly=True, samesite="Lax"
            )
            return response
    context = {"game": game, "form": form, "begun": begun}
    return render(request, "games/new_table.html", context, status=400 if form.errors else 200)


def _unfinished(game: Game[Any], user: User | None) -> Table | None:
    """A game for one that a new one would abandon."""
    if user is None or not game.solo:
        return None
    return Table.objects.filter(
        seats__user=user, game=game.name, status=Status.PLAYING, day=None
    ).last()
