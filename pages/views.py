"""The bots' page, privacy, terms and contact. Being prose, most are a template a language."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from accounts.callers import origin_of
from games.engine import registry
from pages import formatting, public, retention
from pages.models import Document


@require_safe
def bots(request: HttpRequest) -> HttpResponse:
    text = f"pages/bots.{get_language()}.html"
    context = {"text": text, "origin": origin_of(request), "names": registry.names()}
    return render(request, "pages/bots.html", context)


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    """The owner's own words, and then what the site does by itself."""
    context = {
        "facts": f"pages/privacy.{get_language()}.html",
        "kept": retention.periods(),
        "backups": retention.BACKUPS_KEPT,
    }
    return render(request, "pages/privacy.html", context | _owners(Document.Name.PRIVACY))


@require_safe
def document(request: HttpRequest, name: str) -> HttpResponse:
    context = _owners(name)
    if not context["document"].is_written:
        public.withhold(request)
    return render(request, "pages/document.html", context)


def _owners(name: str) -> dict[str, Any]:
    shown = Document.objects.filter(name=name).first() or Document(name=name)
    text, language = shown.text_for(get_language())
    return {"document": shown, "text": formatting.as_html(text), "text_language": language}
