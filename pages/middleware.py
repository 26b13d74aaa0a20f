"""English addresses, and the header that keeps everything else from search engines."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation

from accounts import looks
from accounts.callers import visitor
from accounts.middleware import Handler
from pages import public


def public_addresses(handler: Handler) -> Handler:
    """It takes `/en` off `path_info` before any guard reads that. `request.path` keeps it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        plain = request.path_info.removeprefix(public.ENGLISH)
        # Without its last slash, the address is redirected like any other.
        if plain in public.by_path() or f"{plain}/" in public.by_path():
            request.path_info = plain
        response = handler(request)
        is_for_crawlers = plain == "/robots.txt"
        if not is_for_crawlers and (response.status_code >= 400 or not public.page_of(request)):
            response.setdefault("X-Robots-Tag", "noindex")
        return response

    return middleware


def english(handler: Handler) -> Handler:
    """An English address is English, whatever the account, the cookie or the browser says."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not public.is_at_english_address(request):
            return handler(request)
        usual = translation.get_language()
        translation.activate("en")
        request.LANGUAGE_CODE = "en"
        response = handler(request)
        # So that the game which a newcomer starts from here is in English too.
        if usual != "en" and _is_undecided_person(request):
            looks.remember(response, settings.LANGUAGE_COOKIE_NAME, "en")
        return response

    return middleware


def _is_undecided_person(request: HttpRequest) -> bool:
    """A browser always names its languages. A crawler that does not is given no cookie."""
    user = visitor(request)
    has_chosen = settings.LANGUAGE_COOKIE_NAME in request.COOKIES or (user and user.language)
    return "Accept-Language" in request.headers and not has_chosen
