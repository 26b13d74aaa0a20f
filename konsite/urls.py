from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

from konsite import errors, health
from konsite.api import api
from konsite.offline import manifest, page, worker

urlpatterns = [
    # Most requests are for it, and Django tries the patterns in order.
    path("api/v1/", api.urls),
    path("", include("lobby.urls")),
    path("", include("friends.urls")),
    path("", include("tournaments.urls")),
    path("", include("clubs.urls")),
    path("", include("coach.urls")),
    path("", include("games.urls")),
    path("", include("accounts.urls")),
    path("", include("notifications.urls")),
    path("", include("ladder.urls")),
    path("", include("moderation.urls")),
    path("", include("pages.urls")),
    path("offline/", page.offline_page, name="offline"),
    path("manifest.webmanifest", manifest.manifest, name="manifest"),
    path("service-worker.js", worker.service_worker, name="service-worker"),
    *(path(route.removeprefix("/"), view) for route, view in health.ROUTES.items()),
    # The admin's own form would skip the rate limit, and leave other sessions' sockets open.
    path("admin/password_change/", RedirectView.as_view(pattern_name="account_change_password")),
    path("admin/", admin.site.urls),
]
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
