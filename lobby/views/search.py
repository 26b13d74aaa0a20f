"""Starting a search, joining another's, and waiting for rivals."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import callers
from accounts.callers import signed_in
from accounts.models import User
from core.problems import Problem
from core.types import Json
from lobby import call_me, lists
from lobby.search import searches, terms
from lobby.search.terms import Terms
from realtime.pages import viewer_of


def search_page(request: HttpRequest, name: str = "") -> HttpResponse:
    user, games = callers.visitor(request), terms.searchable()
    if request.method == "POST":
        wanted = _asked(request.POST, name)
        # The page explains a bar, and takes an appeal.
        if not (user and user.is_barred):
            searches.start(callers.player(request), wanted)
        return redirect("search")
    search = searches.state_of(user) if user else None
    if name or "games" in request.GET:
        shown = terms.parse({"game": name, "games": request.GET.getlist("games")})
    else:
        shown = Terms(**search["request"]) if search else Terms([next(iter(games))])
    context: dict[str, object] = {
        "game": games[shown.games[0]],
        "search": search if search and search["status"] != "seated" else None,
        "shown": shown,
    }
    # A crowd that has come by forms only waits. Its page is spared the choices, and gets the list
    # of the others from its socket.
    is_choosing = bool(name or request.GET or not search)
    if is_choosing:
        context |= _choices(user, shown)
    if is_choosing or shown != Terms(shown.games):
        context["waiting"] = lists.SEARCHES.rows_for(viewer_of(user))
    return render(request, "lobby/search.html", context)


def _choices(user: User | None, shown: Terms) -> Json:
    choices, one_game = terms.choices_for(shown.games), len(shown.games) == 1
    call_for = shown.games[0] if one_game else ""
    return {
        "choosing": True,
        "games": terms.searchable().values(),
        "presets": choices.presets if one_game else [],
        "sizes": choices.sizes,
        "clocks": {key: terms.clock_in_words(clock) for key, clock in choices.clocks.items()},
        "call_for": call_for,
        "asked_for_call": call_me.is_asked(user, call_for),
    }


def _asked(form: QueryDict, game: str) -> Terms:
    seats = form.get("seats") or "0"
    return terms.parse(
        {
            "game": game or form.get("game"),
            "games": form.getlist("games"),
            "preset": form.get("preset"),
            "seats": int(seats) if seats.isdecimal() and len(seats) < 4 else seats,
            "clock": form.get("clock"),
            "ranked_only": form.get("ranked_only") in ("on", "true"),
        }
    )


@require_POST
def join(request: HttpRequest, number: int) -> HttpResponse:
    user = callers.visitor(request)
    other = searches.find(number, user)
    if other is None:
        messages.info(request, _("That player is no longer looking for a game."))
        return redirect("search")
    game = request.POST.get("game") or other.games[0]
    if game not in other.games:
        raise Problem("bad_request", _("That player is not looking for this game."))
    if other.ranked_only and (user is None or user.is_guest):
        messages.info(request, _("Ranked games are for registered players."))
        return redirect_to_login(f"{reverse('search')}?games={game}", reverse("account_signup"))
    if not (user and user.is_barred):
        caller = callers.player(request)
        searches.join(caller, other, game)
        call_me.dismiss(caller.user)
    return redirect("search")


@require_POST
@signed_in
def stop(request: HttpRequest, user: User) -> HttpResponse:
    if table := searches.stop(user):
        messages.info(request, _("The game had begun before the search was stopped."))
    return redirect(table or "home")


def came(request: HttpRequest, name: str, key: str) -> HttpResponse:
    """Where a call leads: to the player who came, and one button."""
    user, game = callers.visitor(request), terms.searchable().get(name)
    if game is None:
        raise Http404
    context = {
        "game": game,
        "arrival": call_me.arrival_for(user, key),
        "asked_for_call": call_me.is_asked(user, name),
    }
    return render(request, "lobby/came.html", context)
