from django.contrib import admin
from django.urls import include, path

from konsite import errors
from konsite.api import api

urlpatterns = [
    path("", include("games.urls")),
    path("", include("accounts.urls")),
    path("", include("ladder.urls")),
    path("api/v1/", api.urls),
    path("admin/", admin.site.urls),
]
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
