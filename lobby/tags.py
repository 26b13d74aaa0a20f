"""What the lobby adds to other apps' pages."""

from django import template

from accounts.models import User
from lobby.models import SpectatorConsent

register = template.Library()


@register.simple_tag
def lists_games(user: object) -> bool:
    return isinstance(user, User) and SpectatorConsent.objects.filter(user=user).exists()
