"""Advice for an unranked game, made from the seat's own view."""

from django.utils.translation import gettext as _

from accounts.callers import Caller
from background import pool
from background.pool import Priority
from core.problems import Problem
from games.analysis.subjects import refuse_live_position
from games.engine.game import Json
from games.jobs import pool_jobs
from games.tables.availability import Action, require
from games.tables.snapshot import Snapshot
from games.tables.wording import sentences


def hint(code: str, caller: Caller) -> Json:
    snapshot = Snapshot.read(code)
    seat, table = snapshot.seat_of(caller), snapshot.table
    require(Action.HINT, snapshot, seat)
    refuse_live_position(snapshot.game, snapshot.match.state, caller.user)
    view, legal = snapshot.match.view(seat.index), snapshot.match.legal(seat.index)
    advice: Json = pool.result(
        Priority.HINT, f"{table.game} hint", pool_jobs.hint, table.game, table.rules, view, legal
    )
    if "reasons" in advice:
        advice["reason"] = sentences(advice["reasons"])
    return advice | {"length": snapshot.length}


def tip(code: str, caller: Caller) -> Json:
    """What a first game shows on every turn, at the tables that allow hints."""
    snapshot = Snapshot.read(code)
    seat = snapshot.seat_of(caller)
    require(Action.HINT, snapshot, seat)
    advice = snapshot.game.tip(snapshot.match.view(seat.index), snapshot.match.legal(seat.index))
    if advice is None:
        raise Problem("forbidden", _("This game has no tips."))
    reason = sentences(advice["reasons"])
    return {"type": "tip", "move": advice["move"], "reason": reason, "length": snapshot.length}
