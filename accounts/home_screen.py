"""Carrying a guest to an iPhone's home screen, which gets none of Safari's cookies before iOS 17.2.

The manifest's start address holds a ticket, which the installed site hands in at its first start.
"""

import re
from datetime import timedelta

from django.conf import settings
from django.contrib.auth import login
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import callers
from accounts.models import User
from core.problems import Problem

TICKET_LIFE = timedelta(days=1)
# An iPad's Safari calls itself a Mac's.
APPLE = re.compile(r"iPhone|iPad|Macintosh.*Version/")


def ticket_for(request: HttpRequest) -> str | None:
    """Only a guest gets one: a registered player has a password."""
    user = callers.visitor(request) if APPLE.search(request.headers.get("User-Agent", "")) else None
    return _signer(user).sign(str(user.pk)) if user and user.is_guest else None


@require_POST
def hand_in(request: HttpRequest) -> HttpResponse:
    """It never replaces whoever is signed in already."""
    guest = None if callers.visitor(request) else _use_up(request.POST.get("ticket", ""))
    if guest is None:
        raise Problem("forbidden", _("This link has been used, or is too old."))
    login(request, guest, settings.AUTHENTICATION_BACKENDS[0])
    return HttpResponse(status=204)


def _use_up(ticket: str) -> User | None:
    number = re.match(r"[0-9]{1,18}(?=:)", ticket)
    guests = User.objects.filter(pk=number[0] if number else 0, is_guest=True, is_active=True)
    if (guest := guests.first()) is None:
        return None
    try:
        _signer(guest).unsign(ticket, TICKET_LIFE)
    except signing.BadSignature:
        return None
    is_first = guests.filter(last_login=guest.last_login).update(last_login=timezone.now())
    return guest if is_first else None


def _signer(guest: User) -> signing.TimestampSigner:
    """A sign-in voids every earlier ticket, and so does the hand-over to an account."""
    return signing.TimestampSigner(salt=f"home screen {guest.password} {guest.last_login}")
