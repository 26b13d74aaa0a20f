"""Adapters for the released queue."""

from typing import Any

from accounts.models import User
from games.engine import registry
from games.engine.game import Game
from games.models import Table
from games.tables.policy import policy_of
from ladder import queue

TABLE_SIZES = (2, 4)
SHOWN = 20


def is_queued(user: object, table: Table) -> bool:
    if not isinstance(user, User) or policy_of(table).on_ladder:
        return False
    ticket = queue.ticket_of(user)
    return ticket is not None and ticket.table_id is None


def daily_games() -> list[Game[Any]]:
    return [game for game in registry.every() if game.daily]
