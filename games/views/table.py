"""The table page. Opening it takes no seat and makes no user, so link previews are harmless."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import callers, names
from accounts.callers import Caller, origin_of
from accounts.models import Pace
from accounts.problems import Problem
from games import frames
from games.actions import chat, seating
from games.engine.game import Game, Json
from games.models import Table, bot_name
from games.sitting import Sitting, find_table


def board_setup(game: Game[Any]) -> Json:
    """What the page's scripts need to know of a game, in the viewer's language."""
    return {
        "name": game.name,
        "solo": game.solo,
        "bots": {bot: bot_name(game, bot) for bot in (*game.levels, *game.styles)},
    }


@never_cache
def table_page(request: HttpRequest, code: str) -> HttpResponse:
    sitting, user = Sitting.read(code), callers.visitor(request)
    sitting.check_viewer(Caller(user) if user else None)
    own = sitting.own_seat(user)
    get_token(request)
    context = {
        "table": sitting.table,
        "game": sitting.game,
        "seats": sitting.seats,
        "own": own,
        "origin": origin_of(request),
        "paces": Pace.choices,
        "phrases": chat.PHRASES,
        "bots": board_setup(sitting.game)["bots"],
        "terms": _terms(sitting.table),
        "setup": {
            "game": board_setup(sitting.game),
            "frame": frames.for_seat(sitting, own, [], origin_of(request)),
        },
    }
    return render(request, "games/table.html", context)


def _terms(table: Table) -> list[str]:
    """The options and the clock in words, for somebody deciding whether to sit down."""
    game = table.engine
    preset = game.preset_of(table.options)
    terms = [gettext(preset.label)] if preset and len(game.presets) > 1 else []
    for option in game.options if preset is None else ():
        value, label = table.options[option.name], gettext(option.label)
        if value != option.default:
            shown = gettext(option.choices[value]) if option.choices else value
            terms.append(label if value is True else f"{label}: {shown}")
    if table.bank_seconds:
        terms.append(f"{table.bank_seconds / 60:g}+{table.increment_seconds}")
    elif table.turn_seconds:
        terms.append(gettext("%(seconds)s s a turn") % {"seconds": table.turn_seconds})
    return terms


@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    table = find_table(code)
    caller = callers.player(request)
    try:
        if caller.user.is_guest and request.POST.get("nickname", "").strip():
            names.rename_guest(caller.user, request.POST["nickname"])
        seating.join(code, caller)
    except Problem as problem:
        messages.error(request, problem.message)
    return redirect(table)
