"""Who has a place in the queue of reviews, and whose share each review comes out of.

It is kept in the cache, so no stored analysis tells who asked for it.
"""

from collections.abc import Collection

from django.conf import settings
from django.core.cache import cache
from django.utils.translation import gettext as _

from core import work
from core.line import Room
from core.problems import Problem
from core.work import Payer
from games.analysis.glance import is_glance

UNDER_WAY = Room(player=4, address=40, everybody=100)
FOR_STORIES = 40
"""A result's story is not begun while so many are under way."""
KEPT_SECONDS = 6 * 3600


def take_place(key: str, who: object, waiting: Collection[str], for_story: bool) -> None:
    """`who` is a user's id or an address, and `waiting` the keys of the reviews under way.

    A newcomer finds twice the room, so that a few addresses cannot shut the others out.
    """
    payer = work.player(who) if isinstance(who, int) else work.stranger(str(who))
    others: list[Payer] = [Payer(*p) for p in cache.get_many(map(_name, waiting)).values()]
    nearby = sum(other.address == payer.address for other in others) if payer.address else 0
    own = sum(other.who == payer.who for other in others)
    if settings.RATE_LIMITS_ON and (own >= UNDER_WAY.player or nearby >= UNDER_WAY.address):
        message = _("Your other reviews are still being made. Try again when one is ready.")
        raise Problem("rate_limited", message, 10)
    room = UNDER_WAY.everybody * (1 if own or nearby else 2)
    if len(waiting) >= (FOR_STORIES if for_story else room):
        raise Problem("rate_limited", _("Many games are being reviewed. Try in a minute."), 60)
    cache.set(_name(key), tuple(payer), KEPT_SECONDS)


def payer_of(key: str) -> Payer:
    """Nobody asked for a glance, so it has an account apart, and never slows its player's bots."""
    payer = Payer(*cache.get(_name(key), work.SITE))
    return Payer(*(name and f"stories:{name}" for name in payer)) if is_glance(key) else payer


def _name(key: str) -> str:
    return f"review-payer:{key}"
