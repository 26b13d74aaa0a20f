"""Browsers that have subscribed to push."""

from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from django.utils.translation import gettext as _

from accounts import sessions
from accounts.middleware import Handler
from accounts.models import User
from core.problems import Problem
from notifications import webpush
from notifications.models import Device, new_token

COOKIE = "device"
MOST_DEVICES = 10
AUTH_BYTES = 16
# The first mark that a User-Agent holds decides, as Chrome's also says Safari.
BROWSERS = {
    "YaBrowser": "Yandex",
    "Edg": "Edge",
    "OPR": "Opera",
    "Firefox": "Firefox",
    "Chrome": "Chrome",
    "Safari": "Safari",
}
SYSTEMS = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")


def of_browser(request: HttpRequest) -> QuerySet[Device]:
    token = request.COOKIES.get(COOKIE, "")
    if not (token and token.isascii() and token.isprintable()):
        return Device.objects.none()
    return Device.objects.filter(token=token)


def set_cookie(response: HttpResponse, token: str) -> None:
    age, secure = settings.SESSION_COOKIE_AGE, settings.SESSION_COOKIE_SECURE
    response.set_cookie(COOKIE, token, age, secure=secure, httponly=True, samesite="Lax")


def keep_subscribed(handler: Handler) -> Handler:
    """Middleware: a subscription is renewed with its browser's sign-in."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = handler(request)
        if sessions.is_renewing(request) and of_browser(request).update(renewed_at=timezone.now()):
            set_cookie(response, request.COOKIES[COOKIE])
        return response

    return middleware


def subscribe(request: HttpRequest, user: User, endpoint: str, p256dh: str, auth: str) -> Device:
    if not webpush.is_known(endpoint):
        raise Problem("bad_request", _("This browser's push service is not one that we know."))
    fields = _checked_keys(p256dh, auth) | {
        "user": user,
        "token": new_token(),
        "label": _label(request.headers.get("User-Agent", "")),
        "language": translation.get_language(),
        "refused": False,
        "created_at": timezone.now(),
        "renewed_at": timezone.now(),
    }
    with transaction.atomic():
        of_browser(request).exclude(endpoint=endpoint).delete()
        device, _created = Device.objects.update_or_create(endpoint=endpoint, defaults=fields)
        oldest = user.devices.order_by("-created_at").values_list("pk", flat=True)[MOST_DEVICES:]
        Device.objects.filter(pk__in=list(oldest)).delete()
    return device


def _checked_keys(p256dh: str, auth: str) -> dict[str, object]:
    try:
        point, secret = urlsafe_base64_decode(p256dh), urlsafe_base64_decode(auth)
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        # The library takes only uncompressed points, which begin with 4.
        if point[0] == 4 and len(secret) == AUTH_BYTES:
            return {"p256dh": urlsafe_base64_encode(point), "auth": urlsafe_base64_encode(secret)}
    except ValueError:
        pass
    raise Problem("bad_request", _("The subscription's keys are malformed."))


def _label(agent: str) -> str:
    browser = [name for mark, name in BROWSERS.items() if mark in agent]
    system = [name for name in SYSTEMS if name in agent]
    return ", ".join(browser[:1] + system[:1])
