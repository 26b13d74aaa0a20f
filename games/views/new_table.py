"""Starting a game: with one tap, or from the form on the game's page."""

from typing import Any
from urllib.parse import parse_qsl, urlencode

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from accounts import callers
from accounts.models import User
from core.problems import Problem
from games.actions import acts
from games.actions.create import Order, create
from games.engine.game import Game
from games.engine.options import Options, Preset
from games.engine.texts import Refusal
from games.forms import NewTableForm, varied_bots
from games.models import Status, Table
from games.views.catalogue import game_or_404

LAST_CHOICES = "choices"
"""A cookie for each game's form."""


@require_POST
def play_now(request: HttpRequest, name: str) -> HttpResponse:
    """Against the computer or, with `friend`, at a table that waits for whoever gets its link."""
    game = game_or_404(name)
    if begun := unfinished_solo(game, callers.visitor(request)):
        return redirect(begun)
    seats = 1 if game.solo else game.usual_seats
    initial = {option.name: option.initial for option in game.options}
    options = preset_asked(request, game).options if game.presets else initial
    bots = [] if "friend" in request.POST else varied_bots(game, seats - 1)
    return redirect(create(callers.player(request), Order(game.name, seats, options, bots)).table)


def preset_asked(request: HttpRequest, game: Game[Any]) -> Preset:
    """The one that a button names, or else the game's usual one."""
    presets = {preset.key: preset for preset in game.presets}
    if preset := presets.get(request.POST.get("preset") or game.presets[0].key):
        return preset
    message = gettext("The preset must be one of: %(presets)s.") % {"presets": ", ".join(presets)}
    raise Problem("bad_request", message)


def form_for(request: HttpRequest, game: Game[Any], options: Options) -> NewTableForm:
    """It offers the last choices, unless `options` or the address name others."""
    user = callers.visitor(request)
    registered = user is not None and not user.is_guest
    posted = request.POST if request.method == "POST" else None
    remembered = dict(parse_qsl(request.COOKIES.get(LAST_CHOICES, "")))
    named = {f"option_{name}": value for name, value in options.items()}
    return NewTableForm(game, registered, posted, remembered | named | request.GET.dict())


def submit(request: HttpRequest, form: NewTableForm, begun: Table | None) -> HttpResponse | None:
    """The way to the new table, which replaces `begun`. If there is none, the form says why."""
    if not form.is_valid():
        return None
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
    return None


def unfinished_solo(game: Game[Any], user: User | None) -> Table | None:
    """A game for one that a new one would abandon."""
    if user is None or not game.solo:
        return None
    return Table.objects.filter(
        seats__user=user, game=game.name, status=Status.PLAYING, day=None
    ).last()
