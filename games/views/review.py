"""What the replay asks for: a review, the verdict on a tried move, the analysis board's
positions and advice, and a table to play on at.

Each request names its game by `table`, a code, or brings it as `record`.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import callers
from background import pool
from background.pool import Priority
from core.problems import Problem, refused
from games.actions import again
from games.analysis import board, marks, reading, reviews, subjects, wording
from games.analysis.subjects import Subject
from games.engine import records
from games.engine.game import Json
from games.engine.texts import Refusal
from games.tables.snapshot import table_for
from games.views import replay

QUICK_ENTRIES = 300


def _studying(
    **fields: type,
) -> Callable[[Callable[..., Json]], Callable[[HttpRequest], HttpResponse]]:
    """For a view that takes the request, the subject, the players' names and these fields."""

    def decorate(view: Callable[..., Json]) -> Callable[[HttpRequest], HttpResponse]:
        @require_POST
        @wraps(view)
        def answer(request: HttpRequest) -> HttpResponse:
            try:
                body = _checked(records.parse(request.body.decode(errors="replace")), fields)
                given = {name: body[name] for name in fields}
                return JsonResponse(view(request, *_subject(request, body), **given))
            except records.BadRecord as bad:
                if bad.code == "illegal_move" and bad.at is None:
                    raise Problem(bad.code, bad.reason.words(gettext)) from None
                raise replay.problem_of(bad) from None
            except Refusal as refusal:
                raise refused("bad_request", refusal) from None

        return answer

    return decorate


def _checked(body: object, fields: dict[str, type]) -> Json:
    given: Json = {"line": []} | body if isinstance(body, dict) else {}
    source: dict[str, type] = {"record": dict} if "record" in given else {"table": str}
    for name, kind in (source | fields).items():
        if type(given.get(name)) is not kind:
            message = _("The field “%(field)s” is missing or of the wrong type.")
            raise Problem("bad_request", message % {"field": name})
    return given


def _subject(request: HttpRequest, body: Json) -> tuple[Subject, list[str]]:
    if "record" in body:
        subject = subjects.of_file(body["record"], callers.visitor(request))
        players = body["record"].get("players")
        return subject, replay.player_names(players, subject.record["seats"])
    subject = subjects.of_table(table_for(body["table"], callers.visitor(request)))
    return subject, subject.record["players"]


@_studying(seat=int)
def ask(request: HttpRequest, subject: Subject, names: list[str], seat: int) -> Json:
    if seat not in range(len(names)):
        raise Problem("bad_request", _("The table has no such seat."))
    analysis = reviews.ask_for(subject, callers.counted_as(request))
    found = reading.review_of(subject, analysis, seat, callers.visitor(request), names)
    return {"key": subject.key, "ready": analysis.ready, "review": found}


@_studying(at=int, move=str)
def attempt(request: HttpRequest, subject: Subject, names: list[str], at: int, move: str) -> Json:
    verdict: Any = pool.result(Priority.BACKGROUND, "", marks.attempt, subject.record, at, move)
    return wording.worded_move(verdict, names)


@_studying(length=int, line=list)
def position(
    request: HttpRequest, subject: Subject, names: list[str], length: int, line: list[object]
) -> Json:
    """It gives only the rules' answer, which is no help."""
    _check_board_game(subject)
    # A move must not wait for a search, but a very long game must not hold up the bots.
    priority, label = Priority.HINT, f"{subject.game.name} position"
    if len(subject.record["log"]) + len(line) > QUICK_ENTRIES:
        priority, label = Priority.BACKGROUND, ""
    shown: Json = pool.result(priority, label, board.position, subject.record, length, line)
    return shown


@_studying(length=int, line=list)
def advice(
    request: HttpRequest, subject: Subject, names: list[str], length: int, line: list[object]
) -> Json:
    _check_board_game(subject)
    branched = pool.result(Priority.BACKGROUND, "", board.branch, subject.record, length, line)
    subjects.refuse_live_line(subject.game, branched, len(line), callers.visitor(request))
    return wording.worded_move(pool.result(Priority.BACKGROUND, "", board.advice, branched), names)


def _check_board_game(subject: Subject) -> None:
    if not subject.game.allows_playing_on:
        raise Problem("bad_request", _("Only a board game can be played on from a position."))


@_studying(length=int, line=list, seat=int, bot=str)
def play_on(
    request: HttpRequest,
    subject: Subject,
    names: list[str],
    length: int,
    line: list[object],
    seat: int,
    bot: str,
) -> Json:
    _check_board_game(subject)
    caller = callers.player(request)
    branched = pool.result(Priority.BACKGROUND, "", board.branch, subject.record, length, line)
    if line:
        subjects.refuse_live_line(subject.game, branched, len(line), caller.user)
    edit = again.play_on(caller, branched, seat, bot)
    return {"url": edit.table.get_absolute_url()}
