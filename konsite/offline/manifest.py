"""What lets the site onto a home screen, which push on iOS needs."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts import home_screen
from konsite.offline.page import device_games

ICONS = (("icon", 192, "any"), ("icon", 512, "any"), ("maskable", 512, "maskable"))


def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"img/{name}-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for name, size, purpose in ICONS
    ]
    ticket = home_screen.ticket_for(request)
    described = {
        "id": "/",
        "name": _("Kon"),
        "short_name": _("Kon"),
        "description": _(
            "A new card game for 2–6 players, and eight classics. Free, with no sign-up."
        ),
        "lang": get_language(),
        "start_url": f"/?guest={ticket}" if ticket else "/",
        "scope": "/",
        "display": "standalone",
        "background_color": "#10402f",
        "theme_color": "#10402f",
        "categories": ["games"],
        "icons": icons,
        "shortcuts": [
            {
                "name": _(game.title),
                "url": reverse("game", args=[game.name]),
                "icons": icons[:1],
            }
            for game in device_games()
        ],
    }
    # A copy made before the visitor became a guest would lack the ticket.
    headers = {"Cache-Control": "no-store" if ticket else "private, max-age=3600", "Vary": "Cookie"}
    return JsonResponse(described, content_type="application/manifest+json", headers=headers)
