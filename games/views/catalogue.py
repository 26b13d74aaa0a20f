"""Finding a game for a page, and its rules, which are a template for each language."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language

from games.engine import registry
from games.engine.game import Game


def game_or_404(name: str) -> Game[Any]:
    if name not in registry.names():
        raise Http404
    return registry.find(name)


def rules(request: HttpRequest, name: str) -> HttpResponse:
    context = {"game": game_or_404(name), "games": registry.every()}
    return render(
        request, "rules/page.html", context | {"text": f"rules/{name}.{get_language()}.html"}
    )


def sheet(request: HttpRequest) -> HttpResponse:
    return render(request, "rules/sheet.html", {"text": f"rules/kon-sheet.{get_language()}.html"})
