"""The ladder's page."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from accounts.callers import visitor
from ladder import boards
from ladder.models import ALL_TIME

PAGE = 25


def number_in(request: HttpRequest, name: str, default: int) -> int:
    given = request.GET.get(name, "")
    return max(1, int(given)) if given.isdecimal() and len(given) < 10 else default


def ladder(request: HttpRequest, key: str = "kon") -> HttpResponse:
    if key not in boards.ladders():
        raise Http404
    monthly = request.GET.get("period") == "month"
    period = boards.month_of(timezone.now()) if monthly else ALL_TIME
    page, search = number_in(request, "page", 1), request.GET.get("q", "")[:40]
    rows = boards.page_of(key, period, (page - 1) * PAGE, PAGE + 1, search)
    user, own, own_page = visitor(request), None, None
    listed = boards.listed(key, period)
    if user and (own := listed.filter(user=user).first()):
        boards.with_ranks([own])
        level = listed.filter(standing=own.standing, user__lt=user.pk).count()
        own_page = (vars(own)["rank"] - 1 + level) // PAGE + 1
    context = {
        "ladder": boards.ladders()[key],
        "ladders": boards.ladders().values(),
        "monthly": monthly,
        "search": search,
        "rows": rows[:PAGE],
        "previous": page - 1,
        "next": page + 1 if len(rows) > PAGE else None,
        "own": own if own not in rows[:PAGE] else None,
        "own_page": own_page,
    }
    return render(request, "ladder/ladder.html", context)
