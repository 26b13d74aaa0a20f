"""What the lobby adds to other apps' pages."""

from typing import Any

from django import template
from django.urls import reverse

from accounts.models import User
from games.engine import registry
from games.engine.game import Game
from lobby.models import SpectatorConsent
from lobby.search import terms

register = template.Library()


@register.simple_tag
def lists_games(user: object) -> bool:
    return isinstance(user, User) and SpectatorConsent.objects.filter(user=user).exists()


@register.simple_tag
def searched_game(path: str | None) -> Game[Any] | None:
    """The game whose search page this is."""
    ranked = filter(terms.has_ranked_play, registry.every())
    return next((game for game in ranked if reverse("queue", args=[game.name]) == path), None)
