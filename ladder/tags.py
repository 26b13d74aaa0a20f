"""What the ladder adds to other apps' pages."""

from django import template
from django.urls import reverse

from accounts.models import User
from games.analysis import habits
from ladder import profiles, ranks, streaks
from ladder.awards.catalogue import Award

register = template.Library()
register.filter("standing", ranks.standing_of)
register.filter(profiles.shown_change)


@register.simple_tag
def streak_of(user: object) -> streaks.Streak:
    return streaks.of(user if isinstance(user, User) else None)


@register.simple_tag
def habits_of(user: User) -> list[habits.Summary]:
    return habits.of(user)


@register.simple_tag
def award_url(award: Award) -> str:
    """Where to go in order to earn it."""
    if award.game:
        return reverse("game", args=[award.game])
    return reverse(award.route)
