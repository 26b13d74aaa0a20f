"""What friends add to other apps' pages."""

from django import template

from accounts.models import User
from core.types import Json
from friends import challenges, live, players
from friends.models import Challengers, Privacy

register = template.Library()
MOST_ON_FRONT_PAGE = 6
MOST_TO_PICK = 30


@register.simple_tag
def friends_lists(user: User, whole: bool = False) -> Json:
    """The challenges, and the followed players: all, or a few of those who are online."""
    # Read first, so that a change during the other reads makes the page fetch them again.
    outline = live.outline_of(user)
    friends = players.friends_of(user, scored=whole) if whole or outline.online else []
    return {
        "mark": outline.mark,
        "incoming": challenges.by_table(challenges.open_to(user)) if outline.incoming else [],
        "outgoing": challenges.by_table(challenges.open_from(user)) if outline.outgoing else [],
        "friends": friends if whole else [c for c in friends if c.online][:MOST_ON_FRONT_PAGE],
    }


@register.simple_tag
def friends_to_pick(user: object) -> list[players.Card]:
    return players.friends_of(user, scored=False)[:MOST_TO_PICK] if isinstance(user, User) else []


@register.simple_tag
def card_of(player: User, viewer: object) -> players.Card:
    return players.cards(viewer if isinstance(viewer, User) else None, [player])[0]


@register.simple_tag
def challenger_choices(user: User) -> list[tuple[str, object, bool]]:
    chosen = Privacy.of(user).challengers
    return [(value, label, value == chosen) for value, label in Challengers.choices]
