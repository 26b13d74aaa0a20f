"""Playing again: a rematch, or the same deal once more."""

from django.utils.translation import gettext as _

from accounts.callers import Caller
from accounts.problems import Problem
from games.actions import endings, seating
from games.actions.create import Order, check_quota, create
from games.editing import Edit, editing
from games.engine import registry
from games.models import Kind, Table

KEPT = (
    "game", "options", "seat_count", "one_device", "turn_seconds", "bank_seconds",
    "increment_seconds",
)  # fmt: skip


def rematch(code: str, caller: Caller) -> Edit:
    """Whoever asks first opens the new table, and the others who ask join it."""
    with editing(code) as old:
        old.seat_of(caller)
        if old.table.is_open or old.table.day or not old.table.started_at:
            raise Problem("stale", _("A rematch follows a finished game."))
        offered = old.table.rematch
        if offered and offered.ended_at and not offered.started_at:
            offered = None
        fresh = offered is None
        if offered is None:
            check_quota(caller)
            offered = old.table.rematch = Table.objects.create(
                **{name: getattr(old.table, name) for name in KEPT},
                rules=registry.find(old.table.game).rules,
                kind=Kind.RANKED if old.table.is_ranked else Kind.CASUAL,
                creator=caller.user,
            )
            old.table.save(update_fields=["rematch"])
            old.changed = True
        with editing(offered.code) as new:
            for seat in old.seats:
                if fresh and not seat.user_id:
                    new.sit(seating.rotated(seat), bot=seat.bot, wins_before=seat.wins)
            seating.take_seat(new, caller)
    return new


def restart(code: str, caller: Caller) -> Edit:
    """Give up a game for one, and play its deal again as practice."""
    with editing(code) as old:
        seat, table = old.seat_of(caller), old.table
        deal = table.moves.filter(index=0).values_list("entry", flat=True).first()
        if not old.game.solo or table.day or not deal or "chance" not in deal:
            raise Problem("forbidden", _("This deal cannot be played again."))
        if old.playing:
            endings.resign(old, seat)
        order = Order(table.game, 1, table.options)
        return create(caller, order, kind=Kind.PRACTICE, repeated_deal=deal["chance"])
