"""Landing pages, privacy, terms and contact. Being prose, most are a template for each language."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from games.views.catalogue import game_or_404
from ladder import ladders
from pages import formatting, landings, public, retention
from pages.models import Document


@require_safe
def landing(request: HttpRequest, name: str) -> HttpResponse:
    if name not in landings.LANDINGS:
        raise Http404
    game = game_or_404(name)
    context = {
        "game": game,
        "landing": landings.LANDINGS[name],
        "picture": landings.picture(name),
        "text": f"pages/games/{name}.{get_language()}.html",
        "has_ladder": name in ladders.ladders(),
        "others": [other for other in landings.games() if other is not game],
    }
    return render(request, "pages/landing.html", context)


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
