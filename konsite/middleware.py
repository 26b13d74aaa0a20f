"""What every request passes through."""

import ipaddress
import logging
import socket

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.http.request import split_domain_port
from django.utils.deprecation import MiddlewareMixin

from accounts.middleware import Handler
from background.database import AWAY, note_failure
from core import problems
from games.engine.texts import Refusal
from konsite import errors, health

logger = logging.getLogger("kon.requests")
POLICY = (
    "default-src 'self'; img-src 'self' data:; connect-src 'self' {sockets}; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


def is_local(host: str) -> bool:
    """Whether the name can only mean this machine or its local network."""
    name = split_domain_port(host)[0]
    try:
        return not ipaddress.ip_address(name.strip("[]")).is_global
    except ValueError:
        local_names = ("localhost", "testserver", socket.gethostname().lower())
        return name in local_names or name.endswith((".localhost", ".local"))


def probes(handler: Handler) -> Handler:
    """Balancers and Prometheus call a worker by its address, so no host or scheme is required."""

    def middleware(request: HttpRequest) -> HttpResponse:
        return health.ROUTES.get(request.path_info, handler)(request)

    return middleware


def known_host(handler: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if settings.SITE_URL or is_local(request.get_host()):
            return handler(request)
        reason = "To serve under a public name or address, set KON_URL to it."
        return HttpResponseBadRequest(reason, content_type="text/plain")

    return middleware


def secure_cookies(handler: Handler) -> Handler:
    """What was set over HTTPS never travels without it, whichever view set it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = handler(request)
        if request.is_secure():
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response

    return middleware


def content_security_policy(handler: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = handler(request)
        # Older Safari does not count the site's own sockets as 'self'.
        sockets = f"{'wss' if request.is_secure() else 'ws'}://{request.get_host()}"
        response.setdefault(
            "Content-Security-Policy", POLICY.format(sockets="" if "[" in sockets else sockets)
        )
        return response

    return middleware


class Problems(MiddlewareMixin):
    """Turns a refusal, wherever it was raised, into a page or the API's error."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, AWAY):
            logger.warning("The database is away: %s", error)
            note_failure(error)
            return errors.respond(request, problems.unavailable())
        if isinstance(error, Refusal):
            return errors.respond(request, problems.refused("bad_request", error))
        return errors.respond(request, error) if isinstance(error, problems.Problem) else None
