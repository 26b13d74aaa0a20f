"""The real client behind reverse proxies."""

import ipaddress
from typing import Any

from django.conf import settings


def unwrap(scope: dict[str, Any]) -> dict[str, Any]:
    """Take the client and scheme from what the trusted proxies appended, and nothing else."""
    if not settings.TRUSTED_PROXIES:
        return scope

    def listed(header: bytes) -> list[str]:
        values = b",".join(value for name, value in scope["headers"] if name == header)
        return [item.strip() for item in values.decode("latin-1").split(",")]

    scope = dict(scope)
    if listed(b"x-forwarded-proto")[-1] == "https":
        scope["scheme"] = "https" if scope["type"] == "http" else "wss"
    try:
        client = ipaddress.ip_address(listed(b"x-forwarded-for")[-settings.TRUSTED_PROXIES])
    except (IndexError, ValueError):
        return scope
    return scope | {"client": (str(client), 0)}
