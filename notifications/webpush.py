"""Talking to the browsers' push services, and to nothing else."""

import enum
import json
import logging
import re
from datetime import timedelta
from email.utils import parseaddr
from fnmatch import fnmatchcase
from typing import Any
from urllib.parse import urlsplit

import requests
from django.conf import settings
from django.templatetags.static import static
from urllib3.exceptions import InvalidHeader, MaxRetryError
from urllib3.util import Retry

from notifications import keys
from notifications.models import Device

logger = logging.getLogger("kon.notifications")
SERVICES = (
    "https://fcm.googleapis.com",
    "https://jmt17.google.com",
    "https://*.push.services.mozilla.com",
    "https://*.push.apple.com",
    "https://*.notify.windows.com",
)
# Stricter than a URL parser, so that no two parsers can disagree about the host.
ENDPOINT = re.compile(r"(https?://[a-z0-9.-]+(?::\d{1,5})?)/[!-\[\]-~]{1,1700}", re.ASCII)
TIMEOUT_SECONDS = 5
LONGEST_BODY = 500
LONGEST_PAUSE_SECONDS = 86_400
BUSY = (406, 408, 429)
"""Microsoft's service says 406 where others say 429."""


class Outcome(enum.Enum):
    SENT = enum.auto()
    GONE = enum.auto()
    LATER = enum.auto()
    """The service has certainly not taken it, and may yet."""
    REFUSED = enum.auto()
    UNKNOWN = enum.auto()


class Session(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        """A redirect could lead anywhere, so none is followed."""


def is_known(endpoint: str) -> bool:
    found = ENDPOINT.fullmatch(endpoint)
    services = getattr(settings, "PUSH_SERVICES", SERVICES)
    return found is not None and any(fnmatchcase(found[1], service) for service in services)


def service_of(device: Device) -> str:
    """Its domain, such as `apple.com`, as one service has many hosts."""
    return ".".join(urlsplit(device.endpoint).netloc.split(".")[-2:])[-32:]


def send(device: Device, message: dict[str, Any], seconds: int) -> tuple[Outcome, timedelta]:
    """The outcome, and the pause that the service asks for.

    The service keeps the message for so many `seconds` while the device is off.
    """
    # It brings in aiohttp, which a process that never pushes can do without.
    import pywebpush

    if not is_known(device.endpoint):
        return Outcome.GONE, timedelta()
    pictures = {"icon": static("img/icon-192.png"), "badge": static("img/badge-96.png")}
    shown = message | pictures | {"body": message["body"][:LONGEST_BODY]}
    service = urlsplit(device.endpoint).hostname
    try:
        with Session() as session:
            pywebpush.webpush(
                {
                    "endpoint": device.endpoint,
                    "keys": {"p256dh": device.p256dh, "auth": device.auth},
                },
                json.dumps(shown, ensure_ascii=False),
                keys.signer(),
                {"sub": _contact()},
                timeout=TIMEOUT_SECONDS,
                ttl=seconds,
                headers={"Urgency": "high"},
                requests_session=session,
            )
    except pywebpush.WebPushException as error:
        status = 0 if error.response is None else error.response.status_code
        if status in (404, 410):
            return Outcome.GONE, timedelta()
        logger.warning("The push service %s answered %s", service, status)
        if status in BUSY or status >= 500:
            return Outcome.LATER, _pause(error.response.headers.get("Retry-After", "0"))
        return Outcome.REFUSED, timedelta()
    except requests.RequestException as error:
        # The error's own text holds the endpoint, which is a secret.
        logger.warning("The push service %s failed: %s", service, type(error).__name__)
        never_reached = bool(error.args) and isinstance(error.args[0], MaxRetryError)
        return Outcome.LATER if never_reached else Outcome.UNKNOWN, timedelta()
    return Outcome.SENT, timedelta()


def _pause(retry_after: str) -> timedelta:
    try:
        return timedelta(seconds=min(Retry().parse_retry_after(retry_after), LONGEST_PAUSE_SECONDS))
    except (InvalidHeader, ValueError, OverflowError):
        return timedelta()


def _contact() -> str:
    """Whom a push service may tell of trouble."""
    site = urlsplit(settings.SITE_URL)
    if site.scheme == "https":
        return f"https://{site.hostname}"
    return f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}"
