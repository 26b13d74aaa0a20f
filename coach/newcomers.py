"""Who is offered the lesson."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from accounts.callers import visitor
from coach.models import Learner
from games.models import Status

COOKIE = "lesson"
"""The lesson needs no account, so the browser remembers it too."""


def is_newcomer(request: HttpRequest) -> bool:
    """Somebody who has neither finished or skipped the lesson, nor played a game of Kon out."""
    if COOKIE in request.COOKIES:
        return False
    user = visitor(request)
    return user is None or not (
        user.seats.filter(table__game="kon", table__status=Status.FINISHED).exists()
        or Learner.objects.filter(user=user, had_lesson=True).exists()
    )


def stop_offering(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    if user := visitor(request):
        Learner.objects.update_or_create({"had_lesson": True}, user=user)
    response.set_cookie(COOKIE, "done", settings.SESSION_COOKIE_AGE, httponly=True, samesite="Lax")
    return response
