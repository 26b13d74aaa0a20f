"""Advice for an unranked game, made from the seat's own view."""

from django.utils.translation import gettext as _

from accounts import limits
from accounts.callers import Caller
from accounts.problems import Problem
from games import frames, thinking
from games.engine import workshop
from games.engine.game import Json
from games.sitting import Sitting


def hint(code: str, caller: Caller) -> Json:
    sitting = Sitting.read(code)
    seat, table = sitting.seat_of(caller), sitting.table
    if not frames.hints_allowed(sitting):
        raise Problem("forbidden", _("This game has no hints."))
    legal = sitting.match.legal(seat.index) if sitting.playing else []
    if not legal:
        raise Problem("stale", _("It is not your turn."))
    limits.spend("hints", caller.user.pk)
    view = sitting.match.view(seat.index)
    advice: Json = thinking.wait_for(
        f"{table.game} hint", workshop.hint, table.game, table.rules, view, legal
    )
    return advice | {"length": sitting.length}
