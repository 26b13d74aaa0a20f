"""Keeping a browser signed in.

An answer may arrive after the browser has signed in anew. So only signing out clears the session's
cookie, and what a page fetches in the background sets none of the cookies that say who is here.
"""

from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.exceptions import SessionInterrupted
from django.contrib.sessions.middleware import SessionMiddleware
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts import callers, marks
from accounts.models import User
from core.prepared import Prepared

RENEWED = "renewed"
FOR_EVERYBODY = ("/solo/", "/solo/company/", "/offline/")
"""The pages that the service worker keeps."""
ASKS_WHO_IS_HERE = "/solo/player/"


class SessionStore(db.SessionStore):
    """Stored sessions are signed with this class's name, so it keeps Django's."""

    def load(self) -> dict[str, Any]:
        found = _session_data(self.session_key, timezone.now())
        return self.decode(found[0][0]) if found else super().load()


@Prepared
def _session_data(key: Any, now: Any) -> QuerySet[Session, Any]:
    return Session.objects.filter(pk=key, expire_date__gt=now).values_list("session_data")


def note_change(request: HttpRequest) -> None:
    """This very request signs somebody in or out."""
    vars(request)["changes_player"] = True
    request.session[RENEWED] = timezone.now().timestamp()


def is_renewing(request: HttpRequest) -> bool:
    """Whether the cookies that go with a sign-in begin their year again in this answer."""
    return "renews" in vars(request)


class Sessions(SessionMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        changes = "changes_player" in vars(request)
        speaks = response.status_code < 500 and (changes or _is_own_page(request, response))
        user = (callers.visitor(request) or vars(request).get("guest")) if speaks else None
        if user:
            _renew(request, user)
        try:
            super().process_response(request, response)
        except SessionInterrupted:
            # A page is not lost for a renewal that could not be saved.
            if vars(request).pop("renews", None) is None:
                raise
            speaks = False
        if speaks:
            _mark(request, response, user)
        if request.session.is_empty() and not changes:
            response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        # Django repeats it with every form, which would undo the change that a sign-in makes.
        token = response.cookies.get(settings.CSRF_COOKIE_NAME)
        if token and token.value == request.COOKIES.get(token.key) and not is_renewing(request):
            del response.cookies[token.key]
        return response


def _is_own_page(request: HttpRequest, response: HttpResponse) -> bool:
    if request.path_info == ASKS_WHO_IS_HERE:
        return response.status_code == 204
    return (
        (request.method, response.status_code) == ("GET", 200)
        and response.get("Content-Type", "").startswith("text/html")
        and "HX-Request" not in request.headers
        and request.path_info not in FOR_EVERYBODY
    )


def _renew(request: HttpRequest, user: User) -> None:
    callers.note_use(user)
    now = timezone.now().timestamp()
    if now - request.session.get(RENEWED, 0) > callers.USE_NOTED_EVERY.total_seconds():
        vars(request)["renews"] = True
        request.session[RENEWED] = now


def _mark(request: HttpRequest, response: HttpResponse, user: User | None) -> None:
    wanted = {marks.PLAYER_COOKIE: marks.mark_of(user)} if user else {}
    if user and not user.is_guest:
        wanted[marks.KNOWN_COOKIE] = marks.with_proof(request, user)
    if not user and marks.PLAYER_COOKIE in request.COOKIES:
        response.delete_cookie(marks.PLAYER_COOKIE, samesite="Lax")
        # The account may have been deleted from another device.
        if erased := User.objects.filter(pk=request.session.get(SESSION_KEY, 0), is_active=False):
            wanted[marks.ERASED_COOKIE] = marks.mark_of(erased[0])
    for name, value in wanted.items():
        if request.COOKIES.get(name) != value or is_renewing(request):
            hidden = name == marks.KNOWN_COOKIE
            age = settings.SESSION_COOKIE_AGE
            response.set_cookie(name, value, age, httponly=hidden, samesite="Lax")
