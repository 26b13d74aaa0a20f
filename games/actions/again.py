"""Playing again: a rematch, or the same deal once more."""

from typing import Any

from accounts.callers import Caller
from games.actions import endings, invitations, seating
from games.actions.create import Order, check_quota, create
from games.engine import registry
from games.engine.game import Game
from games.models import Kind, Occasion, Status, Table
from games.tables.availability import Action, require
from games.tables.editing import Edit, editing
from games.tables.snapshot import Snapshot

KEPT = (
    "game", "options", "seat_count", "one_device", "turn_seconds", "bank_seconds",
    "increment_seconds", "turn_days",
)  # fmt: skip


def rematch(code: str, caller: Caller) -> Edit:
    """Whoever asks first opens the new table, and the others are invited to it."""
    with editing(_last_of_series(code, caller)) as old:
        require(Action.REMATCH, old, old.owner_of(old.seat_of(caller)))
        offered = old.table.rematch
        fresh = offered is None or not _has_room(offered, caller)
        if fresh or offered is None:
            check_quota(caller)
            offered = old.table.rematch = Table.objects.create(
                **{name: getattr(old.table, name) for name in KEPT},
                rules=registry.find(old.table.game).rules,
                kind=old.policy.rematch or Kind.CASUAL,
                creator=caller.user,
                draws_before=old.table.draws_before + old.is_draw,
            )
            old.table.save(update_fields=["rematch"])
        with editing(offered.code) as new:
            for seat in old.seats:
                if fresh and not seat.user_id:
                    bot = _still_here(new.game, seat.bot)
                    new.sit(seating.rotated(seat), bot=bot, wins_before=old.wins_of(seat))
            seating.take_seat(new, caller)
            for seat in old.seats if fresh else ():
                if seat.user and seat.user != caller.user:
                    invitations.keep_seat(new, caller.user, seat.user, Occasion.REMATCH)
    return new


def _still_here(game: Game[Any], bot: str) -> str:
    """A level whose program has been removed gives way to the strongest of the site's own."""
    return bot if bot in ("", *game.all_levels, *game.styles) else game.levels[-1]


def _last_of_series(code: str, caller: Caller) -> str:
    """Asked for on an older result, a rematch follows the caller's latest finished one."""
    Snapshot.read(code).seat_of(caller)
    played = Table.objects.filter(
        seats__user=caller.user, started_at__isnull=False, ended_at__isnull=False
    )
    while later := played.filter(previous__code=code).values_list("code", flat=True).first():
        code = later
    return code


def _has_room(table: Table, caller: Caller) -> bool:
    snapshot = Snapshot.read(table.code)
    seat = snapshot.own_seat(caller.user)
    plays = snapshot.playing and seat is not None and not snapshot.has_left(seat)
    return plays or snapshot.table.status == Status.WAITING


def restart(code: str, caller: Caller) -> Edit:
    """Give up a game for one, and play its deal again as practice."""
    with editing(code) as old:
        seat, table = old.seat_of(caller), old.table
        require(Action.RESTART, old, seat)
        if old.playing:
            endings.resign(old, seat)
        deal = table.moves.get(index=0).entry["chance"]
        order = Order(table.game, 1, table.options)
        return create(caller, order, kind=Kind.PRACTICE, repeated_deal=deal)
