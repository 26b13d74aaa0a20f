"""The games as pages show them."""

from typing import Any

from django.http import Http404

from games.engine import registry
from games.engine.game import Game


def game_or_404(name: str) -> Game[Any]:
    if name not in registry.names():
        raise Http404
    return registry.find(name)
