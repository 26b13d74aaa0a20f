"""How the site looks and sounds. Each choice is an attribute of `<html>`, which styles follow.

An account holds the choices, and cookies repeat them, for visitors without an account and for
the pages that open with no network.
"""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from accounts.models import CardBack, Deck, Felt, Hand, Theme, User
from core.hooks import Hook

CHOICES = {
    "theme": Theme.values,
    "sound": ["on", "off"],
    "felt": Felt.values,
    "back": CardBack.values,
    "deck": Deck.values,
    "hand": Hand.values,
}
"""The first value of each is its default."""
PRIZES: set[str] = {
    Felt.PLUM,
    Felt.MALACHITE,
    Felt.MIDNIGHT,
    CardBack.RUSHNIK,
    CardBack.GORODETS,
    CardBack.ACES,
    CardBack.FIREBIRD,
}

unlocked: Hook[[User], set[str]] = Hook()
"""Each answers with the prizes that the player has earned."""


def locked(user: User | None) -> set[str]:
    return PRIZES.difference(*unlocked.run(user)) if user else PRIZES


def on_device(cookies: dict[str, str]) -> dict[str, str]:
    return {
        name: cookies[name] if cookies.get(name) in allowed else allowed[0]
        for name, allowed in CHOICES.items()
    }


def in_force(cookies: dict[str, str], user: User | None) -> dict[str, str]:
    """The account's choices, except those made on this device while it had no network.

    A prize gives way to the default unless it is earned: an annulment can take an award back.
    """
    looks = on_device(cookies)
    if user:
        for name in CHOICES.keys() - cookies.get("unsaved", "").split("."):
            value = getattr(user, name)
            looks[name] = ("on" if value else "off") if name == "sound" else value
    barred = locked(user) if PRIZES.intersection(looks.values()) else set()
    return {name: CHOICES[name][0] if value in barred else value for name, value in looks.items()}


def as_fields(looks: dict[str, str]) -> dict[str, Any]:
    return {name: value == "on" if name == "sound" else value for name, value in looks.items()}


def remember(response: HttpResponse, cookie: str, value: str) -> None:
    response.set_cookie(cookie, value, settings.LANGUAGE_COOKIE_AGE, samesite="Lax")


def copy_to_device(request: HttpRequest, response: HttpResponse, user: User) -> None:
    """What was chosen on another device reaches this one's cookies with the next page."""
    if request.method == "GET" and response.get("Content-Type", "").startswith("text/html"):
        changed = in_force(request.COOKIES, user).items() - on_device(request.COOKIES).items()
        for name, value in changed:
            remember(response, name, value)
