"""Profiles and histories."""

from statistics import fmean

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.callers import signed_in, visitor
from accounts.lookalikes import fold
from accounts.models import User
from core.types import Json
from games.analysis import reading
from games.charts import Chart
from games.engine import registry
from games.models import Kind
from ladder import profiles
from ladder.awards import collection
from ladder.models import Outcome
from ladder.views.ladder import number_in

PAGE = 20
SHOWN_ON_PROFILE = 6


def profile(request: HttpRequest, name: str) -> HttpResponse:
    return _profile(request, profiles.find(name))


def own_profile(request: HttpRequest) -> HttpResponse:
    """A guest's profile has no public address, so it is shown here."""
    user = visitor(request)
    if user is None:
        return render(request, "ladder/newcomer.html", {"collection": collection.of(None)})
    return redirect(user) if user.has_profile else _profile(request, user)


def _profile(request: HttpRequest, player: User) -> HttpResponse:
    user = visitor(request)
    panels = [_panel(request, player, computer) for computer in (False, True)]
    context = {
        "player": player,
        "collection": collection.of(player),
        "panels": [panel for panel in panels if panel],
        "accuracy": _accuracy(request, player),
        "totals": profiles.totals(player),
        "rivals": profiles.head_to_head(player, user),
        "results": profiles.history(player, user, SHOWN_ON_PROFILE),
        "blocked": user and user != player and user.blocks.filter(blocked=player).exists(),
    }
    return render(request, "ladder/profile.html", context)


def _panel(request: HttpRequest, player: User, computer: bool) -> Json | None:
    """The player's ratings against people, or against the computer, with a chart of one."""
    ratings = profiles.ratings(player, computer)
    if not ratings:
        return None
    asked = request.GET.get("computer" if computer else "ladder")
    charted = next((rating for rating in ratings if rating["ladder"].key == asked), ratings[0])
    settled = not charted["row"].provisional
    chart = profiles.chart(player, charted["ladder"].key, computer) if settled else None
    return {"computer": computer, "ratings": ratings, "charted": charted, "chart": chart}


def _accuracy(request: HttpRequest, player: User) -> Json | None:
    """The mean accuracy in each game that has been reviewed, with a chart of one."""
    by_game = reading.accuracies(player)
    if not by_game:
        return None
    asked = request.GET.get("accuracy", "")
    charted = asked if asked in by_game else next(iter(by_game))
    values = by_game[charted]
    # One game is drawn as a level line.
    points = list(enumerate(values if len(values) > 1 else values * 2))
    return {
        "games": [(registry.find(name), round(fmean(each))) for name, each in by_game.items()],
        "charted": charted,
        "count": len(values),
        "chart": Chart(points, min(50, min(values) // 10 * 10), 100),
    }


def history(request: HttpRequest, name: str) -> HttpResponse:
    return _history(request, profiles.find(name))


def _history(request: HttpRequest, player: User) -> HttpResponse:
    allowed = {"game": registry.names(), "kind": Kind.values, "outcome": Outcome.values}
    filters: dict[str, object] = {
        name: request.GET[name] for name in allowed if request.GET.get(name) in allowed[name]
    }
    if rival := request.GET.get("rival", "").strip():
        filters["entry__results__user__name_key"] = fold(rival)
    if before := number_in(request, "before", 0):
        filters["entry__lt"] = before
    rows = profiles.history(player, visitor(request), PAGE + 1, **filters)
    context = {
        "player": player,
        "results": rows[:PAGE],
        "older": rows[PAGE - 1].entry_id if len(rows) > PAGE else None,
        "games": registry.every(),
        "kinds": Kind.choices,
        "outcomes": Outcome.choices,
    }
    return render(request, "ladder/history.html", context)


my_history = signed_in(_history)
