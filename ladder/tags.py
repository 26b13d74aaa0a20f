"""What the ladder adds to other apps' pages."""

from typing import Any

from django import template

from accounts.models import User
from games.engine import registry
from games.engine.game import Game, Json
from games.models import Table
from ladder import profiles, queue

register = template.Library()


@register.simple_tag
def daily_games() -> list[Game[Any]]:
    return [game for game in registry.every() if game.daily]


@register.simple_tag
def totals_of(user: object, game: str) -> list[Json]:
    return profiles.totals(user, game) if isinstance(user, User) else []


@register.simple_tag
def is_queued(user: object, table: Table) -> bool:
    ticket = queue.ticket_of(user) if isinstance(user, User) and not table.is_ranked else None
    return ticket is not None and ticket.table_id is None
