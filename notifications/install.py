"""What lets the site onto a home screen, which push on iOS needs."""

from pathlib import Path

from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control

ICONS = (("icon", 192, "any"), ("icon", 512, "any"), ("maskable", 512, "maskable"))


@cache_control(max_age=3600)
def manifest(request: HttpRequest) -> HttpResponse:
    described = {
        "id": "/",
        "name": _("Kon"),
        "short_name": _("Kon"),
        "description": _(
            "A new card game for 2–6 players, and eight classics. Free, with no sign-up."
        ),
        "lang": get_language(),
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "background_color": "#10402f",
        "theme_color": "#10402f",
        "categories": ["games"],
        "icons": [
            {
                "src": static(f"img/{name}-{size}.png"),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": purpose,
            }
            for name, size, purpose in ICONS
        ],
    }
    return JsonResponse(described, content_type="application/manifest+json")


@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """It is served from the root, since a worker's scope is the folder that it comes from."""
    source = Path(str(finders.find("js/notifications/service-worker.js")))
    return HttpResponse(source.read_bytes(), "text/javascript")
