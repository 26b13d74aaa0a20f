"""A cookie that tells the site's scripts whose device this is now, even with no network.

It grants nothing. `static/js/device/shelf.js` files the games that it stores under it.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from accounts.callers import visitor
from accounts.middleware import FOR_PROGRAMS, Handler
from accounts.models import User

COOKIE = "player"


def mark_of(user: User) -> str:
    """Its first letter tells a guest from a registered player."""
    digest = salted_hmac("player mark", f"{user.pk} {user.date_joined.timestamp():.0f}")
    return ("g" if user.is_guest else "u") + digest.hexdigest()[:16]


def keep_mark(handler: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = handler(request)
        if request.path_info.startswith(FOR_PROGRAMS) or response.status_code >= 500:
            return response
        user = visitor(request) or vars(request).get("guest")
        if user is None:
            if COOKIE in request.COOKIES:
                response.delete_cookie(COOKIE, samesite="Lax")
        elif request.COOKIES.get(COOKIE) != (mark := mark_of(user)):
            response.set_cookie(COOKIE, mark, settings.SESSION_COOKIE_AGE, samesite="Lax")
        return response

    return middleware
