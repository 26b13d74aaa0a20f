"""Finding and following players, and what a follower sees of them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Case, Max, QuerySet, When
from django.db.models.functions import Length
from django.utils.translation import gettext as _

from accounts.lookalikes import fold
from accounts.models import Block, User, users_by_id
from core import limits
from core.prepared import Prepared
from core.problems import Problem
from friends.models import Follow
from ladder.models import Result
from realtime import online, pages

STATE = "friends"
"""The page socket's state, which `friends.live` keeps."""
MOST_FOLLOWED = 300
MOST_FOUND = 20
MOST_MET = 5
RECENT_GAMES = 50
LONGEST_QUERY = 40


class Score(NamedTuple):
    """The games in which the viewer finished higher than the other, as high, and lower."""

    ahead: int
    level: int
    behind: int


@dataclass(frozen=True)
class Card:
    """A player as one viewer sees them."""

    user: User
    followed: bool
    online: bool
    score: Score | None


def _named() -> QuerySet[User]:
    return User.objects.registered().filter(must_rename=False)


def search(query: str, who: object) -> list[User]:
    """Names that begin so come first, and the shorter before the longer."""
    if not (key := fold(query[:LONGEST_QUERY])):
        return []
    limits.spend("searches", who)
    further_in = Case(When(name_key__startswith=key, then=0), default=1)
    found = _named().filter(name_key__contains=key)
    return list(found.order_by(further_in, Length("name_key"), "name_key")[:MOST_FOUND])


def set_follow(user: User, other: User, follows: bool) -> None:
    """Following a player who blocks the user seems to work, and shows nothing of them."""
    if user == other:
        raise Problem("bad_request", _("You cannot follow yourself."))
    limits.spend("follows", user.pk)
    if not follows:
        user.follows.filter(followed=other).delete()
    elif user.blocks.filter(blocked=other).exists():
        raise Problem("forbidden", _("You have blocked %(name)s.") % {"name": other.name})
    elif user.follows.exclude(followed=other).count() >= MOST_FOLLOWED:
        message = _("You may follow at most %(count)s players.")
        raise Problem("forbidden", message % {"count": MOST_FOLLOWED})
    else:
        Follow.objects.get_or_create(follower=user, followed=other)
    pages.state_changed(user.pk, STATE)


@Prepared
def _met(user: Any) -> QuerySet[User]:
    latest = Result.objects.filter(user=user).order_by("-entry").values("entry")[:RECENT_GAMES]
    met = _named().filter(results__entry__in=latest).exclude(pk=user)
    met = met.exclude(pk__in=Follow.objects.filter(follower=user).values("followed"))
    met = met.exclude(pk__in=Block.objects.filter(blocker=user).values("blocked"))
    return met.annotate(last=Max("results__entry")).order_by("-last", "pk")[:MOST_MET]


def lately_met(user: User) -> list[User]:
    """The rivals of the user's latest games whom they neither follow nor block."""
    return _met(user.pk)


def seen_online(viewer: User, followed: Collection[int]) -> set[int]:
    """Those who block the viewer always seem to be away."""
    if not (present := online.online_among(followed)):
        return present
    return present - set(viewer.blocked_by.values_list("blocker", flat=True))


@Prepared
def _followed(viewer: Any) -> QuerySet[User, Any]:
    return _named().filter(followers__follower=viewer).values_list("pk", "username")


@Prepared
def _followed_among(viewer: Any, users: Any) -> QuerySet[Follow, Any]:
    found = Follow.objects.filter(follower=viewer, followed__in=users)
    return found.values_list("followed", flat=True)


def cards(viewer: User | None, users: Sequence[User], scored: bool = True) -> list[Card]:
    if viewer is None or not users:
        return [Card(user, False, False, None) for user in users]
    ids = [user.pk for user in users]
    followed = set(_followed_among(viewer.pk, ids))
    present = seen_online(viewer, followed)
    scores = _scores(viewer, ids) if scored else {}
    return [Card(u, u.pk in followed, u.pk in present, scores.get(u.pk)) for u in users]


def followed_in_order(viewer: User) -> list[int]:
    """Those who are online come first. Only ids, as a page shows few of them."""
    names = dict(_followed(viewer.pk))
    present = seen_online(viewer, names)
    return sorted(names, key=lambda pk: (pk not in present, names[pk].casefold()))


def cards_by_id(viewer: User, ids: Sequence[int], scored: bool = True) -> list[Card]:
    users = users_by_id(ids)
    return cards(viewer, [users[pk] for pk in ids if pk in users], scored)


@Prepared
def _meetings(viewer: Any, others: Any) -> QuerySet[Result, Any]:
    met = Result.objects.filter(
        user__in=others,
        entry__annulled=False,
        entry__results__user=viewer,
        entry__results__place__isnull=False,
    )
    return met.values_list("user", "place", "team", "entry__results__place", "entry__results__team")


def _scores(viewer: User, others: Collection[int]) -> dict[int, Score]:
    counts: defaultdict[int, Counter[int]] = defaultdict(Counter)
    met = _meetings(viewer.pk, [other for other in others if other != viewer.pk])
    for other, theirs, team, mine, my_team in met:
        if team is None or team != my_team:
            counts[other][((theirs or 0) > mine) - ((theirs or 0) < mine)] += 1
    return {other: Score(count[1], count[0], count[-1]) for other, count in counts.items()}
