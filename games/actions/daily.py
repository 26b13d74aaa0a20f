"""The game of the day: one seed for everybody, and one counted attempt each."""

from datetime import date, timedelta
from typing import Any

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from accounts.callers import Caller
from accounts.models import User
from background import pool
from background.pool import Priority
from core.problems import Problem
from games.actions.create import Order, create
from games.engine.game import Game
from games.jobs import pool_jobs
from games.models import OPEN, DailyDeal, Kind, Table, site_date

ARCHIVE = timedelta(days=365)


def deal_of(game: Game[Any], day: date) -> DailyDeal:
    today = site_date()
    if game.daily is None or not today - ARCHIVE <= day <= today:
        raise Problem("not_found", _("There is no game of the day for that date."))
    return DailyDeal.objects.get_or_create(game=game.name, day=day)[0]


def score_to_beat(game: Game[Any], deal: DailyDeal) -> int | None:
    """What the game's strongest bot scores in the player's seat."""
    if deal.score_to_beat is None and game.daily and game.daily.score:
        deal.score_to_beat = pool.result(
            Priority.BACKGROUND, "", pool_jobs.daily_score, game.name, deal.seed
        )
        deal.save(update_fields=["score_to_beat"])
    return deal.score_to_beat


def start(caller: Caller, game: Game[Any], day: date) -> Table:
    """The caller's table for that day: the one they already have, or a new one."""
    deal, daily, user = deal_of(game, day), game.daily, caller.user
    assert daily is not None
    today = day == site_date()
    own = Table.objects.filter(seats__user=user, game=game.name, day=day)
    if begun := (own.filter(kind=Kind.DAILY) if today else own.filter(status__in=OPEN)).first():
        return begun
    kind = Kind.DAILY if today else Kind.PRACTICE
    order = Order(game.name, 1 + len(daily.bots), daily.options, daily.bots)
    try:
        with transaction.atomic():
            return create(caller, order, kind=kind, day=day, seed=deal.seed).table
    except IntegrityError:
        # The attempt was opened in another tab at the same moment.
        return own.get(kind=Kind.DAILY)


def hand_over(guest: User, user: User, is_new: bool) -> None:
    """A guest's attempt counts for an account made that day. For any other it is a plain game."""
    attempts = Table.objects.filter(creator=guest, kind=Kind.DAILY)
    if is_new:
        attempts.filter(day=site_date()).update(creator=user)
    attempts.update(kind=Kind.CASUAL)
