"""A rated game against the computer in one tap."""

from secrets import SystemRandom
from typing import Any

from accounts.callers import Caller
from accounts.models import User
from games.actions.create import Order, create
from games.engine.game import Game
from games.engine.options import Preset
from games.models import Table
from ladder import bots, ladders
from ladder.ledger import START
from ladder.models import ALL_TIME

RECENT_GAMES = 6
POINTS_PER_WIN = 120


def start(caller: Caller, game: Game[Any], preset: Preset) -> Table:
    key, seats = ladders.key_of(game, preset), game.usual_seats
    row = ladders.rating_of(caller.user, key, ALL_TIME, computer=True)
    rating = row.shown if row else START
    rivals = bots.pick(key, rating, rating + _form(caller.user, key), seats - 1, SystemRandom())
    return create(caller, Order(game.name, seats, preset.options, rivals, rated=True)).table


def _form(user: User, key: str) -> float:
    """How far above their rating the latest games place a player, or below.

    A settled rating moves so slowly that it would need many losses to reach the next rung.
    """
    recent = user.results.filter(computer_ladder=key, computer_rating__isnull=False)
    games = recent.order_by("-entry").values_list("place", "entry__table__seat_count")
    # From 1 for the first place to −1 for the last.
    scores = [1 - 2 * ((place or seats) - 1) / (seats - 1) for place, seats in games[:RECENT_GAMES]]
    return POINTS_PER_WIN * sum(scores)
