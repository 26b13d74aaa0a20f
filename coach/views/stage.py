"""Kon's board with no table behind it."""

from collections.abc import Iterable

from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.callers import origin_of, visitor
from accounts.faces import Avatar
from core.types import Json
from games.rules.kon import GAME
from games.views.table import board_setup


def stage_context(request: HttpRequest, seat: int, rivals: Iterable[Json], **more: object) -> Json:
    """The visitor takes `seat`, and the rivals, each with a `name` and a `face`, the others."""
    user = visitor(request)
    players = list(rivals)
    players.insert(seat, {"name": _("You"), "face": user.face if user else Avatar.KOLOBOK.value})
    players = [player | {"seat": index} for index, player in enumerate(players)]
    setup = {"game": board_setup(GAME), "players": players, **more}
    return {"game": GAME, "origin": origin_of(request), "setup": setup}
