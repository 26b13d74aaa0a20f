"""A banned player, or one who must change their name, is led to the page that says so."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.callers import visitor
from accounts.middleware import FOR_PROGRAMS, Handler

ALWAYS_OPEN = (
    *FOR_PROGRAMS, "/notices/", "/accounts/logout/", "/settings/data/", "/settings/delete/",
    "/preferences/", "/fair-play/", "/notifications/unsubscribe/", "/service-worker.js",
    "/manifest.webmanifest", "/solo/", "/privacy/", "/terms/", "/contact/",
)  # fmt: skip


def sanctions(handler: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        path = request.path_info
        user = None if path.startswith(ALWAYS_OPEN) else visitor(request)
        # A game under way is not interrupted for the sake of a name.
        if user and (user.is_banned or (user.must_rename and not path.startswith("/t/"))):
            return redirect("notices")
        return handler(request)

    return middleware
