"""Who of those searching is here, and who has said yes. It is kept in the cache, not written."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import NamedTuple

from django.core.cache import cache
from django.utils import timezone

from realtime import online

FRESH = timedelta(seconds=5)
"""A player with no page socket counts as here for this long after their last request."""
KEPT_SECONDS = 300


class Answer(NamedTuple):
    at: datetime
    call: str
    """The call that the player accepted. A poll that found none leaves it empty."""
    arrived: bool = False
    """A page of theirs has opened the table, so no other need go there."""


def _key(user_id: int) -> str:
    return f"queue:answer:{user_id}"


def give(user_id: int, call: str, arrived: bool = False) -> None:
    cache.set(_key(user_id), Answer(timezone.now(), call, arrived), KEPT_SECONDS)


def of(user_ids: Collection[int]) -> dict[int, Answer]:
    stored = cache.get_many(map(_key, user_ids)) if user_ids else {}
    return {user_id: stored[_key(user_id)] for user_id in user_ids if _key(user_id) in stored}


def here(seen: dict[int, datetime]) -> set[int]:
    """Of these players, each with their ticket's `seen_at`, those who are on the site now."""
    since, found = timezone.now() - FRESH, online.online_among(seen)
    found |= {user_id for user_id, at in seen.items() if at >= since}
    return found | {user for user, answer in of(seen.keys() - found).items() if answer.at >= since}
