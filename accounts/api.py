"""Guests and authentication for the HTTP API."""

from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router, Schema, Status
from ninja.security import HttpBearer
from ninja.utils import check_csrf

from accounts import callers
from accounts.callers import Caller
from accounts.models import Token
from core import limits
from core.problems import Problem

router = Router(tags=["guests"])


class Error(Schema):
    error: str
    message: str


ERRORS: dict[Any, Any] = {frozenset({400, 401, 403, 404, 409, 413, 422, 429, 503}): Error}


def identify(request: HttpRequest) -> Caller | None:
    """The caller by token or by session, charged for the request."""
    caller = None
    try:
        if "Authorization" in request.headers:
            caller = callers.from_header(request.headers["Authorization"])
        elif user := callers.visitor(request):
            if check_csrf(request):
                raise Problem("forbidden", _("The CSRF token is missing or wrong."))
            callers.refuse_banned(user)
            callers.note_use(user)
            caller = Caller(user)
    finally:
        limits.spend("requests", caller.user.pk if caller else callers.address(request))
    return caller


class Player(HttpBearer):
    """A bearer token, or the site's own session cookie with its CSRF token."""

    def __call__(self, request: HttpRequest) -> Caller:
        if caller := identify(request):
            return caller
        raise Problem("unauthenticated", _("Send a token in the Authorization header."))

    def authenticate(self, request: HttpRequest, token: str) -> Caller:
        return self(request)


def caller_of(request: HttpRequest) -> Caller:
    """The caller of a route that `Player` guards."""
    caller: Caller = vars(request)["auth"]
    return caller


class Guest(Schema):
    token: str
    name: str


@router.post("/guests", response={201: Guest, **ERRORS}, summary="Make a guest and its token")
def create_guest(request: HttpRequest) -> Status[dict[str, str]]:
    user = callers.new_guest(request)
    return Status(201, {"token": Token.issue(user), "name": user.name})
