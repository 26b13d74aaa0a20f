"""Whose a request is, as far as can be told while it waits, before any query."""

import hashlib
from typing import Any

from django.conf import settings
from django.http import parse_cookie

from core import limits, work
from core.work import Payer


class Payers:
    """A token or a session stands for itself until a request has shown whose it is."""

    def __init__(self) -> None:
        self.players: dict[str, str] = {}

    def expect(self, scope: dict[str, Any]) -> tuple[str, Payer]:
        """A digest of what the request shows of its sender, and who pays for it."""
        address = limits.network((scope.get("client") or [""])[0])
        secret = _secret(dict(scope["headers"]))
        mark = hashlib.blake2s(secret, digest_size=12).hexdigest() if secret else ""
        who = self.players.get(mark)
        return mark, Payer(who, address) if who else work.stranger(address, mark)

    def learn(self, mark: str, payer: Payer) -> None:
        if mark:
            work.remember(self.players, mark, payer.who)


def _secret(headers: dict[bytes, bytes]) -> bytes:
    if token := headers.get(b"authorization"):
        return token
    cookies = parse_cookie(headers.get(b"cookie", b"").decode("latin-1"))
    names = (settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME)
    return next((f"{name}={cookies[name]}".encode() for name in names if name in cookies), b"")
