"""Errors as the caller expects them: JSON for programs, a page for people."""

import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from background.database import AWAY, is_disk_full, note_failure
from core.problems import Problem, disk_full, unavailable


def respond(request: HttpRequest, problem: Problem, knows_visitor: bool = True) -> HttpResponse:
    response: HttpResponse
    if request.path_info.startswith("/api/") or "json" in request.headers.get("Accept", ""):
        response = JsonResponse(problem.as_json(), status=problem.status)
    else:
        # The page's header reads the session, which needs the database.
        known = request if knows_visitor and problem.status < 500 else None
        page = render_to_string("problem.html", {"problem": problem}, known)
        response = HttpResponse(page, status=problem.status)
    if problem.retry_after:
        response["Retry-After"] = str(problem.retry_after)
    return response


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return respond(request, Problem("not_found", _("There is no such page.")))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return respond(request, Problem("forbidden", _("You may not do that.")))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = _("The page is out of date, or cookies are off. Reload it and try again.")
    return respond(request, Problem("forbidden", message))


def server_error(request: HttpRequest) -> HttpResponse:
    # Reading the session fails before any view, where the `Problems` middleware cannot see it.
    if isinstance(error := sys.exception(), AWAY):
        note_failure(error)
        return respond(request, unavailable())
    # An upload is written to disk before any view too.
    if is_disk_full(error):
        return respond(request, disk_full())
    return respond(
        request, Problem("server_error", _("Something broke on our side. Your games are safe."))
    )
