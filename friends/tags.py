"""What friends add to other apps' pages."""

from django import template
from django.core.paginator import Paginator

from accounts.models import User
from core.types import Json
from friends import challenges, live, players
from friends.models import Challengers, Privacy

register = template.Library()
MOST_ON_FRONT_PAGE = 6
MOST_TO_PICK = 30
ON_A_PAGE = 20


@register.simple_tag
def friends_lists(user: User, whole: bool = False, number: str = "") -> Json:
    """The challenges, and the followed players: a page, or a few of those who are online."""
    # Read first, so that a change during the other reads makes the page fetch them again.
    outline = live.outline_of(user)
    followed = players.followed_in_order(user) if whole or outline.online else []
    page = Paginator(followed, ON_A_PAGE).get_page(number if whole else 1)
    shown = (
        list(page) if whole else [pk for pk in page if pk in outline.online][:MOST_ON_FRONT_PAGE]
    )
    return {
        "mark": outline.mark,
        "incoming": challenges.by_table(challenges.open_to(user)) if outline.incoming else [],
        "outgoing": challenges.by_table(challenges.open_from(user)) if outline.outgoing else [],
        "friends": players.cards_by_id(user, shown, scored=whole),
        "page": page,
    }


@register.simple_tag
def friends_to_pick(user: object) -> list[players.Card]:
    if not isinstance(user, User):
        return []
    return players.cards_by_id(user, players.followed_in_order(user)[:MOST_TO_PICK], scored=False)


@register.simple_tag
def card_of(player: User, viewer: object) -> players.Card:
    return players.cards(viewer if isinstance(viewer, User) else None, [player])[0]


@register.simple_tag
def challenger_choices(user: User) -> list[tuple[str, object, bool]]:
    chosen = Privacy.of(user).challengers
    return [(value, label, value == chosen) for value, label in Challengers.choices]
