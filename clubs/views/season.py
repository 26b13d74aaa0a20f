"""A season's whole table, on a page and as a sheet."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import spreadsheets
from clubs import scores, seasons
from clubs.models import Season
from clubs.views.club import visiting
from core.problems import Problem
from games.tables.rows import with_seats

PAGE = 30
GAMES = 10
TABS = 24


def _season(request: HttpRequest, code: str, number: int) -> Season:
    club = visiting(request, code).club
    if (season := seasons.current(club)).number == number:
        return season
    if (past := club.seasons.filter(number=number).first()) is None:
        raise Problem("not_found", _("The club has no such season."))
    return past


@never_cache
def page(request: HttpRequest, code: str, number: int) -> HttpResponse:
    season = _season(request, code, number)
    club = season.club
    rows = range(scores.count_above(season, -1))
    page = Paginator(rows, PAGE).get_page(request.GET.get("page"))
    games = scores.games_of(season).select_related("entry").defer("position").order_by("-ended_at")
    context = {
        "club": club,
        "season": season,
        "seasons": club.seasons.filter(number__lt=number + TABS // 2).order_by("-number")[:TABS],
        "page": page,
        "lines": scores.standings(season, (page.number - 1) * PAGE, PAGE),
        "tables": with_seats(games[:GAMES]),
    }
    return render(request, "clubs/season.html", context)


@never_cache
def sheet(request: HttpRequest, code: str, number: int, as_csv: bool = False) -> HttpResponse:
    lines = scores.standings(_season(request, code, number))
    rows: list[list[object]] = [[_("Rank"), _("Player"), _("Tournament points"), _("Games played")]]
    rows += ([place, row.user.name, row.points, row.games] for place, row in lines)
    write = spreadsheets.as_csv if as_csv else spreadsheets.as_xlsx
    return write(f"club-{code}-season-{number}", rows)
