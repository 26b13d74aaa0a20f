"""What the ladder adds to other apps' pages."""

from django import template

from accounts.models import User
from core.types import Json
from ladder import profiles

register = template.Library()


@register.simple_tag
def totals_of(user: object, game: str) -> list[Json]:
    return profiles.totals(user, game) if isinstance(user, User) else []
