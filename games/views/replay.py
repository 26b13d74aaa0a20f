"""Replays of stored games and of files, and downloads."""

import json
import math
from pathlib import Path
from typing import Any

from django.core.files.uploadedfile import TemporaryUploadedFile
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import callers
from accounts.callers import origin_of
from accounts.faces import Avatar
from background import database, pool
from background.pool import Priority
from core import problems
from core.problems import Problem
from games import opened_files
from games.engine import file_index, files, playback, portable, records
from games.engine.game import Game, Json
from games.engine.options import complete
from games.models import Status, Table, bot_name
from games.tables import history, same_cards, steps
from games.tables.characters import looks_of
from games.tables.snapshot import table_for
from games.views.table import board_setup

LARGE_FILE_BYTES = 100_000
"""A larger one is read apart, so that nobody's single game waits for it."""


def opened_table(request: HttpRequest, code: str) -> Table:
    table = table_for(code, callers.visitor(request))
    history.refuse_closed(table)
    if not table.started_at:
        raise Problem("not_found", _("The game has not begun."))
    return table


def replay(request: HttpRequest, code: str) -> HttpResponse:
    """A stored game, move by move, with its review where it has one."""
    table, user = opened_table(request, code), callers.visitor(request)
    seats = list(table.seats.select_related("user"))
    players = [
        {
            "seat": seat.index,
            "name": seat.name,
            "face": look.face,
            "character": look.name if seat.bot else None,
            "bot": seat.bot or None,
            "owner": bool(seat.user_id),
            "nickname": seat.nickname,
        }
        for seat, look in zip(seats, looks_of(seats), strict=True)
    ]
    own = next((seat.index for seat in seats if user and seat.user == user), 0)
    viewpoint = _viewpoint(request)[0]
    about = {
        "id": code,
        "options": table.options,
        "players": players,
        "seat": viewpoint if viewpoint in range(len(seats)) else own,
        "one_device": table.one_device,
    }
    may_study = table.status == Status.FINISHED
    context = {"table": table, "seats": seats, "offers_cards": same_cards.is_offered(table)}
    return _page(request, table.engine, about, may_study, True, **context)


def from_old_review(request: HttpRequest, code: str, index: int | None = None) -> HttpResponse:
    """The review once had a page of its own. A browser carries the address's `#` part over."""
    table = opened_table(request, code)
    if index is not None and index >= table.seat_count:
        raise Http404
    return redirect(reverse("replay", args=[code]) + ("" if index is None else f"?seat={index}"))


def stored_steps(request: HttpRequest, code: str) -> HttpResponse:
    table, asked = opened_table(request, code), request.GET.get("from", "0")
    if not (asked.isascii() and asked.isdecimal() and len(asked) < 7):
        message = _("The field “%(field)s” is missing or of the wrong type.")
        raise Problem("bad_request", message % {"field": "from"})
    seat, face_up = _viewpoint(request)
    seat = seat if seat in range(table.seat_count) else None
    piece = steps.piece(table, int(asked), seat, face_up)
    return HttpResponse(playback.as_json(piece), "application/json")


def download(request: HttpRequest, code: str, extension: str) -> HttpResponse:
    table = opened_table(request, code)
    record, notation = history.record(table), table.notation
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
    """A single game is shown and forgotten. A file of several is kept while it is listed."""
    if request.method != "POST":
        return _form(request)
    try:
        return _open_upload(request, opened_files.new_path())
    except Problem as problem:
        return _form(request, problem)
    except OSError as error:
        if not database.is_disk_full(error):
            raise
        return _form(request, problems.disk_full())


def _open_upload(request: HttpRequest, index: Path) -> HttpResponse:
    try:
        if _index_upload(request, index) > 1:
            opened_files.share(index)
            return _list(request, index)
        record = _in_pool(file_index.record, index, 1)
    except Exception:
        index.unlink(missing_ok=True)
        raise
    index.unlink()
    return _opened_page(request, record)


def opened_file(request: HttpRequest, key: str, number: int | None = None) -> HttpResponse:
    """The list of a kept file, or one of its games."""
    gone = Problem("not_found", _("The file is no longer kept. Open it again."))
    try:
        if not (index := opened_files.find(key)):
            raise gone
        if number is None:
            return _list(request, index)
        if not (record := _in_pool(file_index.record, index, number)):
            raise Http404
        return _opened_page(request, record, back=reverse("opened-file", args=[key]))
    except FileNotFoundError:
        return _form(request, gone)
    except OSError as error:
        if not database.is_disk_full(error):
            raise
        return _form(request, problems.disk_full())
    except Problem as problem:
        return _form(request, problem)


def _index_upload(request: HttpRequest, index: Path) -> int:
    upload = request.FILES.get("file")
    pasted = request.POST.get("text", "").encode("utf-8-sig", errors="replace")
    if not upload and not request.POST.get("text", "").strip():
        raise Problem("bad_request", _("Choose a file, or paste the text of a game."))
    if ((upload.size or 0) if upload else len(pasted)) > files.LARGEST_COLLECTION:
        raise problem_of(files.too_large())
    if isinstance(upload, TemporaryUploadedFile):
        return int(_in_pool(file_index.build, Path(upload.temporary_file_path()), index))
    source = index.with_suffix(".upload")
    try:
        with source.open("wb") as file:
            file.writelines(upload.chunks() if upload else [pasted])
        return int(_in_pool(file_index.build, source, index))
    finally:
        source.unlink(missing_ok=True)


def _form(request: HttpRequest, problem: Problem | None = None, **context: Any) -> HttpResponse:
    context |= {
        "error": problem and problem.message,
        "text": request.POST.get("text", "") if problem else "",
        "largest": files.LARGEST_COLLECTION,
        "megabytes": files.LARGEST_COLLECTION // 1_000_000,
    }
    status = problem.status if problem else 200
    page = render(request, "games/open_record.html", context, status=status)
    if problem and problem.retry_after:
        page["Retry-After"] = str(problem.retry_after)
    return page


def _list(request: HttpRequest, index: Path) -> HttpResponse:
    query, asked = request.GET.get("q", "")[:100], request.GET.get("page", "")
    number = max(1, int(asked)) if asked.isdecimal() and len(asked) < 7 else 1
    page = _in_pool(file_index.page, index, query, number)
    games = [
        {
            "number": game.number,
            "names": " – ".join(player_names(game.players, len(game.players) or 1)),
            "details": " · ".join(game.details),
            "fault": fault and problem_of(fault).message,
        }
        for game, fault in page.rows
    ]
    pages = math.ceil(page.matches / file_index.PAGE)
    return _form(
        request, key=index.name, games=games, query=query, found=page, number=number, pages=pages
    )


def _opened_page(request: HttpRequest, record: Json, back: str = "") -> HttpResponse:
    match = records.opening(record)[0]
    players = [
        {"seat": seat, "name": name, "face": Avatar.values[seat]}
        for seat, name in enumerate(player_names(record.get("players"), match.seats))
    ]
    options = complete(match.game.options, record.get("options", {}))
    # A file's unknown fields may hold what a browser cannot parse, such as NaN.
    plain = json.loads(json.dumps(record), parse_constant=lambda _name: None)
    about = {"record": json.dumps(plain), "options": options, "players": players, "seat": 0}
    # A game of a kept file has an address, in which the page keeps the reader's place.
    about["is_kept"] = bool(back)
    note = gettext(record["note"]) if record.get("note") in portable.NOTES else ""
    return _page(
        request, match.game, about, True, has_moves=bool(record["log"]), note=note, back=back
    )


@require_POST
def file_steps(request: HttpRequest) -> HttpResponse:
    seat, face_up = _viewpoint(request)
    answer = _in_pool(playback.steps_of_file, request.body, seat, face_up)
    return HttpResponse(answer, "application/json")


def _in_pool(work: Any, source: Path | bytes, *arguments: Any) -> Any:
    size = len(source) if isinstance(source, bytes) else source.stat().st_size
    priority = Priority.LARGE_FILE if size > LARGE_FILE_BYTES else Priority.BACKGROUND
    try:
        return pool.result(priority, "", work, source, *arguments)
    except records.BadRecord as bad:
        raise problem_of(bad) from None


def problem_of(bad: records.BadRecord) -> Problem:
    message = bad.reason.words(gettext)
    if bad.at is not None:
        where = _("The log's entry %(at)s, counting from 0: %(reason)s")
        message = where % {"at": bad.at, "reason": message}
    return Problem("too_large" if bad.code == "too_large" else "bad_request", message)


def player_names(given: object, seats: int) -> list[str]:
    names = [*files.names(given), *[""] * seats]
    return [names[seat] or _("Player %(number)s") % {"number": seat + 1} for seat in range(seats)]


def _viewpoint(request: HttpRequest) -> tuple[int | None, bool]:
    seat = request.GET.get("seat", "")
    is_number = seat.isascii() and seat.isdecimal() and len(seat) < 3
    return int(seat) if is_number else None, request.GET.get("open") == "1"


def _page(
    request: HttpRequest,
    game: Game[Any],
    about: Json,
    may_study: bool,
    has_moves: bool = True,
    **context: Any,
) -> HttpResponse:
    has_judge = may_study and game.judge() is not None
    context |= {
        "game": game,
        "setup": {"game": board_setup(game), "secrets": game.has_secrets, **about},
        "has_judge": has_judge,
        "has_review": has_judge and has_moves,
        "plays_on": may_study and game.allows_playing_on,
        "levels": {level: bot_name(game, level) for level in game.all_levels},
    }
    return render(request, "games/replay.html", context)
