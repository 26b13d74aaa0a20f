"""The site's one service worker, with the list of what it keeps."""

import hashlib
import json
from functools import cache
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.templatetags.static import static
from django.urls import resolve, reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page

from konsite.environment import ASSETS, PACKAGE
from konsite.offline.needs import STATIC, needed_by
from konsite.offline.page import device_games

PAGES = ("offline", "solo", "manifest")
"""Each is the same for everybody who reads one language."""
SCRIPTS = ("js/notifications/service-worker.js", "js/offline/service-worker.js")


def _drawn(address: str) -> str:
    request = HttpRequest()
    request.method = "GET"
    return str(resolve(address).func(request).text)


def _pages_version() -> str:
    """A digest of what the pages are made from. Their own text has dates, and would never rest."""
    made_from = [
        *(ASSETS / "templates").rglob("*.html"),
        *(
            path
            for folder in (PACKAGE / "locale", PACKAGE / "offline", PACKAGE.parent / "games")
            for path in folder.rglob("*")
            if path.suffix in (".py", ".mo", ".txt")
        ),
    ]
    digest = hashlib.sha256()
    for path in sorted(made_from):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:10]


@cache
def release() -> dict[str, Any]:
    pages = {name: reverse(name) for name in PAGES}
    html = "".join(map(_drawn, pages.values()))
    return {
        "folder": settings.STATIC_URL,
        "version": _pages_version(),
        "languages": [code for code, _name in settings.LANGUAGES],
        "pages": pages,
        "files": sorted(map(static, needed_by(html, [game.name for game in device_games()]))),
    }


@conditional_page
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """It is served from the root, since a worker's scope is the folder that it comes from.

    The list is part of its text, so browsers take a new release for a new worker.
    """
    scripts = ((STATIC / name).read_text("utf-8") for name in SCRIPTS)
    text = "\n".join([f"self.release = {json.dumps(release())};", *scripts])
    return HttpResponse(text, "text/javascript; charset=utf-8")
