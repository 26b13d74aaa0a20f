"""Replays of stored games and of files, and downloads."""

import json
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import callers, limits
from accounts.callers import origin_of
from accounts.problems import Problem
from games import history, thinking
from games.engine import playback, records
from games.engine.game import Game, Json
from games.engine.match import Match
from games.engine.options import complete
from games.models import Table
from games.sitting import find_table
from games.views.table import board_setup

LONGEST_NAME = 60


def opened_table(code: str) -> Table:
    table = find_table(code)
    history.refuse_closed(table)
    if not table.started_at:
        raise Problem("not_found", _("The game has not begun."))
    return table


def replay(request: HttpRequest, code: str) -> HttpResponse:
    table, user = opened_table(code), callers.visitor(request)
    seats = list(table.seats.select_related("user"))
    players = [{"seat": seat.index, "name": seat.name, "bot": seat.bot or None} for seat in seats]
    own = next((seat.index for seat in seats if user and seat.user == user), 0)
    about = {
        "id": code,
        "options": table.options,
        "players": players,
        "seat": own,
        "one_device": table.one_device,
    }
    return _page(request, table.engine, about, table=table, seats=seats)


def stored_steps(request: HttpRequest, code: str) -> HttpResponse:
    table = opened_table(code)
    limits.spend("replays", callers.counted_as(request))
    seat, face_up = _viewpoint(request)
    game = table.engine
    log = (
        (Match(game, position), move.events if move else [])
        for move, position in history.walk(table)
    )
    return JsonResponse(
        {"steps": playback.steps(log, seat if seat in range(table.seat_count) else None, face_up)}
    )


def download(request: HttpRequest, code: str, extension: str) -> HttpResponse:
    table = opened_table(code)
    limits.spend("replays", callers.counted_as(request))
    record, notation = history.record(table), table.engine.notation
    if extension == "json":
        text, kind = json.dumps(record, ensure_ascii=False) + "\n", "application/json"
    elif notation and extension == notation.extension:
        url = origin_of(request) + table.get_absolute_url()
        about = {"names": record["players"], "date": record["date"], "url": url, "places": None}
        text, kind = notation.write(record, about), "text/plain; charset=utf-8"
    else:
        raise Http404
    headers = {"Content-Disposition": f'attachment; filename="{table.game}-{code}.{extension}"'}
    return HttpResponse(text, kind, headers=headers)


def open_record(request: HttpRequest) -> HttpResponse:
    """A file is checked and shown, and nothing of it is stored."""
    if request.method != "POST":
        return render(request, "games/open_record.html")
    upload, text = request.FILES.get("file"), request.POST.get("text", "")
    data = upload.read(records.LARGEST_FILE + 1) if upload else text.encode(errors="replace")
    try:
        found = _in_workshop(request, playback.records_in, data)
    except Problem as problem:
        context = {"error": problem.message, "text": text}
        return render(request, "games/open_record.html", context, status=problem.status)
    if len(found) > 1:
        games = [(" – ".join(_names(record)), json.dumps(record)) for record in found]
        return render(request, "games/open_record.html", {"games": games})
    match = records.opening(found[0])[0]
    players = [{"seat": seat, "name": name} for seat, name in enumerate(_names(found[0]))]
    options = complete(match.game.options, found[0].get("options", {}))
    # As text, since a file's unknown fields may hold what a browser cannot parse, such as NaN.
    about = {"record": json.dumps(found[0]), "options": options, "players": players, "seat": 0}
    return _page(request, match.game, about)


@require_POST
def file_steps(request: HttpRequest) -> HttpResponse:
    seat, face_up = _viewpoint(request)
    return JsonResponse(
        {"steps": _in_workshop(request, playback.steps_of_file, request.body, seat, face_up)}
    )


def _in_workshop(request: HttpRequest, work: Any, *arguments: Any) -> Any:
    limits.spend("replays", callers.counted_as(request))
    try:
        return thinking.wait_for("", work, *arguments)
    except records.BadRecord as bad:
        message = bad.reason.words(gettext)
        if bad.at is not None:
            where = _("The log's entry %(at)s, counting from 0: %(reason)s")
            message = where % {"at": bad.at, "reason": message}
        raise Problem("too_large" if bad.code == "too_large" else "bad_request", message) from None


def _names(record: Json) -> list[str]:
    given = record.get("players")
    names = given if isinstance(given, list) else []
    return [
        names[seat][:LONGEST_NAME].encode(errors="replace").decode()
        if seat < len(names) and isinstance(names[seat], str) and names[seat].strip("? ")
        else _("Player %(number)s") % {"number": seat + 1}
        for seat in range(record["seats"])
    ]


def _viewpoint(request: HttpRequest) -> tuple[int | None, bool]:
    seat = request.GET.get("seat", "")
    return int(seat) if seat in list("012345") else None, request.GET.get("open") == "1"


def _page(request: HttpRequest, game: Game[Any], about: Json, **context: Any) -> HttpResponse:
    setup = {"game": board_setup(game), **about}
    return render(request, "games/replay.html", {"game": game, "setup": setup, **context})
