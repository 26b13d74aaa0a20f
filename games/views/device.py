"""The page on which a device plays the games that it holds, with or without the server."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_safe

from accounts import callers
from games.engine import registry
from games.engine.match import Match
from games.engine.options import complete
from games.models import CODE_LENGTH, Seat, Status, Table
from games.tables import frames
from games.tables.outages import Uptime
from games.tables.snapshot import Snapshot
from games.views.table import board_setup, device_setup


@require_safe
@cache_control(no_cache=True)
def solo_page(request: HttpRequest) -> HttpResponse:
    """A blank table, which its script fills in. It is drawn without the request, so that it
    holds nothing of any player and may be kept for whoever uses the device next.
    """
    games = [game for game in registry.every() if game.runs_on_device]
    game, now = games[0], timezone.now()
    table = Table(
        code="_" * CODE_LENGTH,
        game=game.name,
        rules=game.rules,
        options=complete(game.options, {}),
        seat_count=1,
        seed="",
        status=Status.PLAYING,
        started_at=now,
        played_seconds=0,
        position=Match.begin(game, 1, {}).position,
    )
    blank = Snapshot(table, [Seat(table=table, index=0)], Uptime.of(None, now))
    frame = frames.frame_for(blank, blank.seats[0], [], "")
    shelf = {
        each.name: {"setup": board_setup(each), "title": gettext(each.title), "stock": each.stock()}
        for each in games
    }
    context = {
        "table": table,
        "game": game,
        "games": games,
        "setup": {
            "game": board_setup(game),
            "frame": frame | {"next_deal": None},
            "device": device_setup(None) | {"games": shelf},
        },
    }
    return HttpResponse(render_to_string("games/solo.html", context))


@require_http_methods(["GET", "POST"])
@never_cache
@ensure_csrf_cookie
def player(request: HttpRequest) -> HttpResponse:
    """Renews the cookies that a device needs to send its games. A POST makes a newcomer a guest,
    apart from any batch, so that a lost answer cannot leave a game with an unreachable one.
    """
    if request.method == "POST":
        callers.player(request)
    return HttpResponse(status=204)
