"""The review of a game for one seat."""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext as _

from accounts import callers, limits
from accounts.problems import Problem
from games.analysis import reviews
from games.charts import Chart
from games.engine.game import Json
from games.models import Review, Status
from games.views.replay import opened_table

NOTABLE_COST = 0.0005


def review(request: HttpRequest, code: str, index: int | None = None) -> HttpResponse:
    """A POST from the progress bar does the next part of the work."""
    table, user = opened_table(code), callers.visitor(request)
    if table.engine.reviewer is None or table.status != Status.FINISHED:
        raise Problem("not_found", _("This game has no review."))
    seats = list(table.seats.select_related("user"))
    if index is None:
        index = next((seat.index for seat in seats if user and seat.user == user), 0)
    seat = get_object_or_404(table.seats.all(), index=min(index, 99))
    if request.method == "POST":
        limits.spend("reviews", callers.counted_as(request))
        stored: Review | None = reviews.advance(table, seat)
    else:
        stored = Review.objects.filter(seat=seat).first()
    context = {"table": table, "seats": seats, "seat": seat, "review": stored}
    if stored and stored.result:
        context |= _in_words(stored.result, [other.name for other in seats])
    template = "games/review_body.html" if request.method == "POST" else "games/review.html"
    return render(request, template, context)


def _in_words(result: Json, names: list[str]) -> Json:
    def words(message: Json) -> str:
        details = {
            name: _with_local_cards(str(value)) for name, value in message["details"].items()
        }
        if "seat" in details:
            details["seat"] = names[message["details"]["seat"]]
        return gettext(message["text"]) % details

    chances = [(at, 100 * chance) for at, chance in result["chances"]]
    chart = Chart(chances, 0, 100) if len(chances) > 1 else None
    points = [
        point
        | {
            "words": words(point),
            "percent": 100 * point["swing"],
            "spot": chart and chart.at(point["at"], dict(chances)[point["at"]]),
        }
        for point in result["turning_points"]
    ]
    moves = [
        move
        | {
            "made": words(move["move_text"]),
            "better": move["best"] != move["move"] and words(move["best_text"]),
            "percent": 100 * move["cost"] if move["cost"] >= NOTABLE_COST else 0,
        }
        for move in result["moves"]
    ]
    parts = {name: 100 * result[name] for name in ("start", "luck", "skill", "rivals", "result")}
    return {"result": result, "chart": chart, "points": points, "moves": moves, "parts": parts}


def _with_local_cards(text: str) -> str:
    letters = {
        "J": pgettext("card index", "J"),
        "Q": pgettext("card index", "Q"),
        "K": pgettext("card index", "K"),
        "A": pgettext("card index", "A"),
    }
    return re.sub("[JQKA](?=[♠♥♦♣])", lambda letter: letters[letter[0]], text)
