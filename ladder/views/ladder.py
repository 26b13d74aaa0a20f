"""The ladder's page."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from accounts.callers import visitor
from core.types import Json
from games.models import bot_name
from games.tables.characters import robot_of
from ladder import bots, ladders
from ladder.models import ALL_TIME

PAGE = 25


def number_in(request: HttpRequest, name: str, default: int) -> int:
    given = request.GET.get(name, "")
    return max(1, int(given)) if given.isdecimal() and len(given) < 10 else default


def _bots(shown: ladders.Ladder) -> list[Json]:
    strongest_first = sorted(bots.ratings(shown.key).items(), key=lambda bot: -bot[1])
    return [
        {"robot": robot_of(bot), "level": bot_name(shown.game, bot), "rating": rating}
        for bot, rating in strongest_first
    ]


def ladder(request: HttpRequest, key: str = "kon") -> HttpResponse:
    if key not in ladders.ladders():
        raise Http404
    monthly = request.GET.get("period") == "month"
    period = ladders.month_of(timezone.now()) if monthly else ALL_TIME
    page, search = number_in(request, "page", 1), request.GET.get("q", "")[:40]
    computer = request.GET.get("against") == "computer"
    rows = ladders.page_of(key, period, (page - 1) * PAGE, PAGE + 1, search, computer)
    user, own, own_page = visitor(request), None, None
    listed = ladders.listed(key, period, computer)
    # A guest is shown the place that an account would give them.
    if user and (own := ladders.rating_of(user, key, period, computer)):
        ladders.with_ranks([own])
        level = listed.filter(standing=own.standing, user__lt=user.pk).count()
        own_page = (vars(own)["rank"] - 1 + level) // PAGE + 1
    shown = ladders.ladders()[key]
    context = {
        "ladder": shown,
        "computer": computer,
        "bots": _bots(shown),
        "games": [each.game for each in ladders.ladders().values() if not each.preset.variant],
        "variants": [each for each in ladders.ladders().values() if each.game is shown.game],
        "monthly": monthly,
        "search": search,
        "rows": rows[:PAGE],
        "previous": page - 1,
        "next": page + 1 if len(rows) > PAGE else None,
        "own": own if own not in rows[:PAGE] else None,
        "own_page": own_page,
    }
    return render(request, "ladder/ladder.html", context)
