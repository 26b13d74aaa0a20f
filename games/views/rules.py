"""Rules pages. Being prose, each is a template for each language."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language

from games.engine import registry
from games.views.catalogue import game_or_404


def rules(request: HttpRequest, name: str) -> HttpResponse:
    context = {"game": game_or_404(name), "games": registry.every()}
    return render(
        request, "rules/page.html", context | {"text": f"rules/{name}.{get_language()}.html"}
    )


def sheet(request: HttpRequest) -> HttpResponse:
    return render(request, "rules/sheet.html", {"text": f"rules/kon-sheet.{get_language()}.html"})
