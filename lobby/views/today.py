"""The page of the day, and the front page's part of it."""

from datetime import date, timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.callers import visitor
from core.problems import Problem
from ladder.streaks import Streak
from lobby import today


@never_cache
def page(request: HttpRequest) -> HttpResponse:
    context = today.context(visitor(request))
    streak: Streak = context["streak"]
    latest = streak.today.replace(day=1)
    month = _month(request.GET.get("month"), latest)
    context |= {
        "days": today.games_of_the_day(visitor(request)),
        "month": month,
        "weeks": streak.month(month),
        "weekdays": sorted((day.date for day in streak.week()), key=date.weekday),
        "earlier": month - timedelta(days=1) if min(streak.days, default=month) < month else None,
        "later": month + timedelta(days=31) if month < latest else None,
    }
    return render(request, "lobby/today_page.html", context)


def _month(asked: str | None, latest: date) -> date:
    try:
        return min(date.fromisoformat(f"{asked}-01"), latest) if asked else latest
    except ValueError:
        raise Problem("bad_request", _("A month is written like 2031-03.")) from None


@never_cache
def cards(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/today.html", today.context(visitor(request)))
