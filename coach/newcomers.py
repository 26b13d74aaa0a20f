"""Who is offered the lesson."""

from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from accounts.callers import visitor
from coach import progress
from coach.models import Learner
from core.prepared import Prepared
from games.models import Seat, Status

COOKIE = "lesson"
"""The lesson needs no account, so the browser remembers it too."""


@Prepared
def _finished_game(user: Any) -> QuerySet[Seat, Any]:
    seats = Seat.objects.filter(user=user, table__game="kon", table__status=Status.FINISHED)
    return seats.order_by().values_list("pk")[:1]


def is_newcomer(request: HttpRequest) -> bool:
    """Somebody who has neither finished or skipped the lesson, nor played a game of Kon out."""
    if COOKIE in request.COOKIES:
        return False
    user = visitor(request)
    return user is None or not (_finished_game.exists(user.pk) or progress.of(user).had_lesson)


def stop_offering(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    if user := visitor(request):
        Learner.objects.update_or_create({"had_lesson": True}, user=user)
    response.set_cookie(COOKIE, "done", settings.SESSION_COOKIE_AGE, httponly=True, samesite="Lax")
    return response
