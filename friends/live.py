"""Telling a player's open pages that their challenges or their friends have changed."""

import zlib
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import Block, User
from core.prepared import Prepared
from core.types import Json
from friends import challenges, players
from friends.models import Follow
from friends.players import STATE
from games.models import Invitation
from games.tables.editing import Edit
from realtime import online, pages

PORTION = 500


class Outline(NamedTuple):
    """The ids of all that a player's lists show, which are cheap to read."""

    incoming: list[int]
    outgoing: list[int]
    followed: list[int]
    online: list[int]

    @property
    def mark(self) -> str:
        return f"{zlib.crc32(repr(list(self)).encode()):x}"


def outline_of(user: User) -> Outline:
    followed, incoming, outgoing = (
        sorted(pk for (pk,) in rows(user.pk)) for rows in (_followed, _open_to, _open_from)
    )
    present = players.seen_online(user, followed)
    return Outline(incoming, outgoing, followed, sorted(present))


@Prepared
def _followed(user: Any) -> QuerySet[Follow, Any]:
    return Follow.objects.filter(follower=user).values_list("followed")


@Prepared
def _open_to(user: Any) -> QuerySet[Invitation, Any]:
    return challenges.open_to(user).values_list("pk")


@Prepared
def _open_from(user: Any) -> QuerySet[Invitation, Any]:
    return challenges.open_from(user).values_list("pk")


def mark_of(user: User) -> str:
    """It differs whenever the lists would. Every page reads it, and only those that show the
    lists fetch them.
    """
    return outline_of(user).mark


def state(user: User) -> Json:
    return {"mark": mark_of(user)}


def tell_both_sides(edit: Edit, invitation: Invitation, **signal: Any) -> None:
    seated = {seat.user_id for seat in edit.seats if seat.user_id}
    for user_id in {invitation.user_id, invitation.sender_id, *seated}:
        pages.state_changed(user_id, STATE)


def tell_followers(came: set[int], left: set[int], **signal: Any) -> None:
    moved, followers = list(came | left), set[int]()
    blocks = Block.objects.filter(blocker=OuterRef("followed"), blocked=OuterRef("follower"))
    for start in range(0, len(moved), PORTION):
        follows = Follow.objects.filter(followed__in=moved[start : start + PORTION])
        # Even a state that says nothing new would show when a blocker comes and goes.
        followers.update(follows.exclude(Exists(blocks)).values_list("follower", flat=True))
    for user_id in online.online_among(followers):
        pages.state_changed(user_id, STATE)
