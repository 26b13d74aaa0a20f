"""Cookies that say whose browser this is. None of them signs anybody in."""

from django.http import HttpRequest
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.models import User

PLAYER_COOKIE = "player"
"""Who uses the device now. `static/js/device/shelf.js` files the games that it stores under it."""
ERASED_COOKIE = "erased"
"""The mark of an account that was deleted, whose games the device must drop."""
KNOWN_COOKIE = "known"
"""Proofs that this browser has been signed in to an account under its present password."""
MOST_PROOFS = 5


def mark_of(user: User) -> str:
    """Its first letter tells a guest from a registered player."""
    digest = salted_hmac("player mark", f"{user.pk} {user.date_joined.timestamp():.0f}")
    return ("g" if user.is_guest else "u") + digest.hexdigest()[:16]


def proof_for(request: HttpRequest, user: User) -> str | None:
    for given in _proofs(request):
        if constant_time_compare(given, _proof(given.partition("-")[0], user)):
            return given
    return None


def with_proof(request: HttpRequest, user: User) -> str:
    """The value of the cookie. A session yields one proof, however often it asks."""
    proofs = _proofs(request)
    if not proof_for(request, user):
        browser = salted_hmac("known browser", request.session.session_key or "").hexdigest()[:12]
        proofs.insert(0, _proof(browser, user))
    return ".".join(proofs[:MOST_PROOFS])


def _proofs(request: HttpRequest) -> list[str]:
    given = request.COOKIES.get(KNOWN_COOKIE, "").split(".")[:MOST_PROOFS]
    return [proof for proof in given if proof.isascii() and proof.replace("-", "").isalnum()]


def _proof(browser: str, user: User) -> str:
    digest = salted_hmac("known browser", f"{browser} {user.pk} {user.password}")
    return f"{browser}-{digest.hexdigest()[:24]}"
