from django.urls import path
from django.views.generic import RedirectView

from pages import crawlers, game_page, views

urlpatterns = [
    path("robots.txt", crawlers.robots),
    path("sitemap.xml", crawlers.sitemap, name="sitemap"),
    path("games/<slug:name>/", game_page.game_page, name="game"),
    path("new/<slug:name>/", game_page.old_address),
    path("games/", RedirectView.as_view(pattern_name="home")),
    path("bots/", views.bots, name="bots"),
    path("privacy/", views.privacy, name="privacy"),
    path("terms/", views.document, {"name": "terms"}, name="terms"),
    path("contact/", views.document, {"name": "contact"}, name="contact"),
]
