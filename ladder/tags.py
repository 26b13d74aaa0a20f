"""What the ladder adds to other apps' pages."""

from django import template

from accounts.models import User
from games.analysis import habits
from ladder import streaks

register = template.Library()


@register.simple_tag
def streak_of(user: object) -> streaks.Streak:
    return streaks.of(user if isinstance(user, User) else None)


@register.simple_tag
def habits_of(user: User) -> list[habits.Summary]:
    return habits.of(user)
