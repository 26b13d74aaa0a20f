"""`robots.txt` and the sitemap."""

from typing import Any
from urllib.parse import urlsplit

from django.contrib.sitemaps import Sitemap, views
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from accounts.callers import origin_of
from pages import public
from pages.models import Document

NOT_CRAWLED = ("/admin/", "/api/", "/daily/*/2")
"""The last is the archive of past days. Tables are not here: a crawler that may not fetch a page
cannot see its `noindex` and may list the bare link, and a messenger would show no preview."""


class PublicPages(Sitemap):
    i18n = alternates = x_default = True

    def __init__(self, origin: str) -> None:
        self.protocol, self.domain = urlsplit(origin)[:2]

    def get_domain(self, site: Any = None) -> str:
        return self.domain

    def items(self) -> list[str]:
        written = {document.name for document in Document.objects.all() if document.is_written}
        unwritten = {
            reverse(name)
            for name in (Document.Name.TERMS, Document.Name.CONTACT)
            if name not in written
        }
        return [path for path in public.by_path() if path not in unwritten]

    def location(self, item: str) -> str:
        return public.address(item, get_language())


@require_safe
def sitemap(request: HttpRequest) -> HttpResponse:
    return views.sitemap(request, {"pages": PublicPages(origin_of(request))})


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    lines = [
        "User-agent: *",
        *(f"Disallow: {path}" for path in NOT_CRAWLED),
        "",
        f"Sitemap: {origin_of(request)}{reverse('sitemap')}",
    ]
    return HttpResponse("\n".join(lines) + "\n", content_type="text/plain")
