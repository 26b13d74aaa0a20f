"""Who is calling: a person in a browser, a program with a token, or nobody."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.views import redirect_to_login
from django.db import OperationalError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import looks
from accounts.models import Token, User
from core import limits, work
from core.prepared import Prepared
from core.problems import Problem

USE_NOTED_EVERY = timedelta(days=1)


@dataclass(frozen=True)
class Caller:
    user: User
    by_token: bool = False


def from_header(authorization: str) -> Caller:
    scheme, _space, secret = authorization.partition(" ")
    digest = Token.digest_of(secret.strip())
    user = _holder.first(digest)
    if scheme.lower() != "bearer" or user is None:
        raise Problem("unauthenticated", _("The token is unknown or revoked."))
    work.identify(user.pk)
    refuse_banned(user)
    note_use(user)
    return Caller(user, by_token=True)


@Prepared
def _holder(digest: Any) -> QuerySet[User]:
    return User.objects.filter(tokens__digest=digest, is_active=True)


def note_use(user: User) -> None:
    if (now := timezone.now()) - user.last_used > USE_NOTED_EVERY:
        # A database that cannot be written still answers those who read.
        with contextlib.suppress(OperationalError):
            User.objects.filter(pk=user.pk).update(last_used=now)


def refuse_banned(user: User) -> None:
    if user.is_banned:
        raise Problem("forbidden", _("This account is banned. The site's notices page says why."))


def visitor(request: HttpRequest) -> User | None:
    """The user of a browser's session, if there is one."""
    if not isinstance(request.user, User):
        return None
    work.identify(request.user.pk)
    return request.user


def address(request: HttpRequest) -> str:
    return limits.network(request.META.get("REMOTE_ADDR", ""))


def origin_of(request: HttpRequest) -> str:
    """The site's address, for links that leave it."""
    return settings.SITE_URL or f"{request.scheme}://{request.get_host()}"


def counted_as(request: HttpRequest) -> object:
    """Whom a rate limit charges."""
    return request.user.pk or address(request)


def new_guest(request: HttpRequest) -> User:
    limits.spend("guests", address(request))
    return User.objects.create_guest(**chosen_on_device(request))


def chosen_on_device(request: HttpRequest) -> dict[str, Any]:
    """The settings that the visitor made before they had an account."""
    return looks.as_fields(looks.in_force(request.COOKIES, None))


def player(request: HttpRequest) -> Caller:
    """The visitor, made a guest on the spot if they are new. Call it only on a POST."""
    user = visitor(request)
    if user is None:
        user = new_guest(request)
        login(request, user, settings.AUTHENTICATION_BACKENDS[0])
    refuse_banned(user)
    return Caller(user)


def signed_in(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a view that takes the visitor, guest or registered, as its second argument."""

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        user = visitor(request)
        return (
            view(request, user, **arguments) if user else redirect_to_login(request.get_full_path())
        )

    return guarded
