"""Playing on against the computer from a position of a finished game."""

from django.utils.translation import gettext as _

from accounts.callers import Caller
from background import pool
from background.pool import Priority
from core.problems import Problem
from games.actions.create import Order, create
from games.analysis import lines
from games.analysis.subjects import Subject
from games.models import Kind
from games.tables.editing import Edit


def play_on(caller: Caller, subject: Subject, length: int, seat: int, bot: str) -> Edit:
    """The new table's log begins with the moves that led there, so its record stands alone."""
    game, record = subject.game, subject.record
    if not game.allows_playing_on:
        raise Problem("bad_request", _("Only a board game can be played on from a position."))
    opening = pool.result(Priority.BACKGROUND, "", lines.leading_to, record, length)
    bots = [bot] * (record["seats"] - 1)
    order = Order(
        game.name, record["seats"], record["options"], bots, own_seat=seat, opening=opening
    )
    return create(caller, order, kind=Kind.PRACTICE)
