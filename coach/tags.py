"""What the coach adds to other apps' pages."""

from typing import Any

from django import template

from accounts.models import User
from coach import newcomers, progress
from coach.models import Learner

register = template.Library()


@register.simple_tag(takes_context=True)
def is_new_to_kon(context: Any) -> bool:
    return "request" in context and newcomers.is_newcomer(context["request"])


@register.simple_tag
def puzzle_standing(user: object) -> Learner:
    return progress.of(user if isinstance(user, User) else None)
