"""The game of the day: its table and past days."""

from datetime import date, timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts import callers
from accounts.callers import origin_of
from games.actions import daily
from games.engine.game import places_by
from games.models import Kind, Table, site_date
from games.views.catalogue import game_or_404
from ladder import day_table, streaks
from ladder.models import Result

SHOWN = 50
PAST_DAYS = 7


def daily_page(request: HttpRequest, name: str, day: date | None = None) -> HttpResponse:
    game, today, user = game_or_404(name), site_date(), callers.visitor(request)
    day = day or today
    deal = daily.deal_of(game, day)
    if request.method == "POST":
        return redirect(daily.start(callers.player(request), game, day))
    scores = Result.objects.filter(game=name, day=day.toordinal(), user__is_active=True)
    results = day_table.listed(name, day.toordinal())
    attempts = Table.objects.filter(seats__user=user, game=name, day=day)
    rows = list(results.select_related("user", "entry__table").order_by("-score", "entry")[:SHOWN])
    own = scores.filter(user=user).first() if user else None
    own_place, players = day_table.standing(own) if own else (None, results.count())
    context = {
        "game": game,
        "day": day,
        "is_today": day == today,
        "to_beat": daily.score_to_beat(game, deal),
        "rows": list(zip(places_by([row.score for row in rows]), rows, strict=True)),
        "players": players,
        "own": own,
        "own_place": own_place,
        "attempt": user and (attempts.filter(kind=Kind.DAILY) if day == today else attempts).last(),
        "streak": streaks.of(user).length,
        "days": [today - timedelta(days=back) for back in range(PAST_DAYS + 1)],
        "earlier": day - timedelta(days=1) if today - day < daily.ARCHIVE else None,
        "origin": origin_of(request),
    }
    return render(request, "ladder/daily.html", context)
