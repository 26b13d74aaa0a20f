from django.urls import path

from pages import crawlers, views

urlpatterns = [
    path("robots.txt", crawlers.robots),
    path("sitemap.xml", crawlers.sitemap, name="sitemap"),
    path("games/<slug:name>/", views.landing, name="landing"),
    path("privacy/", views.privacy, name="privacy"),
    path("terms/", views.document, {"name": "terms"}, name="terms"),
    path("contact/", views.document, {"name": "contact"}, name="contact"),
]
