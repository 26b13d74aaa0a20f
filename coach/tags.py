"""What the coach adds to other apps' pages."""

from datetime import datetime, time
from typing import Any

from django import template
from django.utils import timezone

from accounts.models import User
from coach import newcomers, progress
from coach.models import Learner
from games.models import site_date

register = template.Library()


@register.simple_tag(takes_context=True)
def is_new_to_kon(context: Any) -> bool:
    return "request" in context and newcomers.is_newcomer(context["request"])


@register.simple_tag
def puzzle_standing(user: object) -> Learner:
    return progress.of(user if isinstance(user, User) else None)


@register.simple_tag
def tried_puzzle_today(user: object) -> bool:
    midnight = datetime.combine(site_date(), time(), timezone.get_default_timezone())
    return isinstance(user, User) and user.puzzle_attempts.filter(made_at__gte=midnight).exists()
