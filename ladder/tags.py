"""What the ladder adds to other apps' pages."""

from django import template

from accounts.models import User
from core.types import Json
from games.analysis import habits
from ladder import profiles, streaks

register = template.Library()


@register.simple_tag
def totals_of(user: object, game: str) -> list[Json]:
    return profiles.totals(user, game) if isinstance(user, User) else []


@register.simple_tag
def streak_of(user: object) -> streaks.Streak:
    return streaks.of(user if isinstance(user, User) else None)


@register.simple_tag
def habits_of(user: User) -> list[habits.Summary]:
    return habits.of(user)
