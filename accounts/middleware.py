"""The visitor's language, time zone and looks."""

import contextlib
from collections.abc import Callable
from urllib.parse import unquote
from zoneinfo import ZoneInfo

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation

from accounts import looks
from accounts.callers import visitor

Handler = Callable[[HttpRequest], HttpResponse]
FOR_PROGRAMS = ("/api/", "/healthz", "/readyz", "/metrics")


def preferences(handler: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        user = None if request.path_info.startswith(FOR_PROGRAMS) else visitor(request)
        if user and user.language:
            translation.activate(user.language)
            request.LANGUAGE_CODE = user.language
        zone = None
        # The cookie holds the device's zone, which a setting overrides.
        with contextlib.suppress(KeyError, ValueError, OSError):
            zone = ZoneInfo((user and user.time_zone) or unquote(request.COOKIES["zone"]))
        with timezone.override(zone):
            response = handler(request)
        if user:
            looks.copy_to_device(request, response, user)
        return response

    return middleware


def guests_may_sign_in(handler: Handler) -> Handler:
    """To django-allauth a guest is nobody; `absorb_guest` finds them when they have signed in."""

    def middleware(request: HttpRequest) -> HttpResponse:
        user = visitor(request) if request.path_info.startswith("/accounts/") else None
        if user and user.is_guest:
            vars(request)["guest"], request.user = user, AnonymousUser()
        return handler(request)

    return middleware
