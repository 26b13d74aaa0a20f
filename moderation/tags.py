"""The sanction that bars a player, for the pages of ranked play."""

from typing import Any

from django import template

from accounts.models import User
from moderation import news
from moderation.models import Measure

register = template.Library()


@register.simple_tag
def bar_of(user: object) -> dict[str, Any] | None:
    if not isinstance(user, User) or not user.is_barred:
        return None
    bar = news.longest(user, Measure.BAR)
    return {"sanction": bar, "appeal": bar.appeals.filter(author=user).first()} if bar else None
