"""«Call me when somebody comes»: one call, to the first player who arrives.

An open page shows who came, and a button, for as long as they wait. A notification goes too.
"""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy

from accounts.models import User
from core.prepared import Prepared
from core.types import Json
from games.tables.policy import policy_of
from lobby import lists
from lobby.models import CallRequest
from lobby.search import terms
from notifications.inbox import notify, withdraw
from notifications.kinds import Kind
from realtime import online, pages

STATE = "call-me"
LIFE = timedelta(days=7)
SETTLED = timedelta(seconds=3)
"""Nobody is called for a player whom the matcher pairs at once."""
MOST_AT_ONCE = 20
SOMEBODY_CAME = Kind(
    "somebody_came",
    gettext_lazy("Somebody has come to play"),
    lambda said: (
        gettext("%(game)s: %(player)s is looking for a rival.")
        % {"game": terms.titles([said["game"]]), "player": said["player"]}
    ),
    mail=True,
    looking=lambda item: online.is_looking(item.user_id),
    fresh_for=timedelta(minutes=10),
)


class Arrival(NamedTuple):
    """A search or an open table."""

    key: str
    at: datetime
    player: User
    users: list[int]
    games: list[str]
    terms: str
    admits_guests: bool
    join_url: str


def arrivals() -> dict[str, Arrival]:
    found = []
    for row in lists.open_searches():
        search = row["search"]
        about = (search.games, row["terms"], not search.ranked_only)
        join = reverse("join-search", args=[search.pk])
        found.append(
            Arrival(row["key"], search.created_at, search.user, row["users"], *about, join)
        )
    for row in lists.open_tables():
        table = row["table"]
        host = next(seat.user for seat in table.seats.all() if seat.user)
        about = ([table.game], " · ".join(row["terms"]), policy_of(table).admits_guests)
        join = reverse("join", args=[table.code])
        found.append(Arrival(row["key"], table.created_at, host, row["users"], *about, join))
    return {arrival.key: arrival for arrival in found}


def arrival_for(user: User | None, key: str) -> Arrival | None:
    arrival = arrivals().get(key)
    return arrival if arrival and lists.may_see(pages.viewer_of(user), arrival.users) else None


@Prepared
def _own(user: Any, since: Any) -> QuerySet[CallRequest, Any]:
    own = CallRequest.objects.filter(user=user, created_at__gt=since)
    return own.order_by("pk").values_list("game", "arrival")


@Prepared
def _anybody(since: Any) -> QuerySet[CallRequest, Any]:
    return CallRequest.objects.filter(created_at__gt=since).values_list("pk")[:1]


def _standing() -> QuerySet[CallRequest]:
    return CallRequest.objects.filter(created_at__gt=timezone.now() - LIFE)


@Prepared
def _asked(user: Any, game: Any, since: Any) -> QuerySet[CallRequest]:
    return CallRequest.objects.filter(user=user, game=game, arrival="", created_at__gt=since)


def is_asked(user: User | None, game: str) -> bool:
    return user is not None and _asked.exists(user.pk, game, timezone.now() - LIFE)


def ask(user: User, game: str) -> None:
    fresh = {"created_at": timezone.now(), "arrival": ""}
    CallRequest.objects.update_or_create(user=user, game=game, defaults=fresh)
    pages.state_changed(user.pk, STATE)


def cancel(user: User, game: str) -> None:
    user.call_requests.filter(game=game).delete()
    pages.state_changed(user.pk, STATE)


def dismiss(user: User) -> None:
    """The player has answered the call, or closed it."""
    if called := list(user.call_requests.exclude(arrival="")):
        user.call_requests.exclude(arrival="").delete()
        for request in called:
            withdraw(user, f"came:{request.arrival}")
        pages.state_changed(user.pk, STATE)


def state_of(user: User) -> Json:
    """The games for which the player waits to be called, and who has come."""
    own = _own(user.pk, timezone.now() - LIFE)
    state: Json = {"games": [game for game, key in own if not key], "came": None}
    for game, key in own:
        if key and (arrival := arrival_for(user, key)):
            name = game or arrival.games[0]
            state["came"] = {
                "name": arrival.player.name,
                "game": name,
                "title": terms.titles([name]),
                "terms": arrival.terms,
                "join": arrival.join_url,
                "page": reverse("came", args=[name, key]),
            }
    return state


def announce_arrivals() -> None:
    if not _anybody.exists(timezone.now() - LIFE):
        return
    present = arrivals()
    for left in CallRequest.objects.exclude(arrival__in=["", *present]):
        CallRequest.objects.filter(pk=left.pk, arrival=left.arrival).delete()
        pages.state_changed(left.user_id, STATE)
    for arrival in (each for each in present.values() if each.at <= timezone.now() - SETTLED):
        waiting = (
            _standing()
            .filter(game__in=("", *arrival.games), arrival="", created_at__lte=arrival.at)
            .exclude(user__in=arrival.users)
            .exclude(user__blocks__blocked__in=arrival.users)
            .exclude(user__blocked_by__blocker__in=arrival.users)
        )
        welcome = waiting if arrival.admits_guests else waiting.filter(user__is_guest=False)
        for request in welcome.select_related("user").order_by("pk")[:MOST_AT_ONCE]:
            _announce(request, arrival)


@transaction.atomic
def _announce(request: CallRequest, arrival: Arrival) -> None:
    user, game = request.user, request.game or arrival.games[0]
    # Of two workers, one marks the row. One arrival answers all that the player asked for it.
    waiting = user.call_requests.filter(game__in=("", *arrival.games), arrival="")
    if waiting.filter(pk=request.pk).update(arrival=arrival.key):
        waiting.delete()
        page, key = reverse("came", args=[game, arrival.key]), f"came:{arrival.key}"
        players = {"player": arrival.player}
        notify(user, SOMEBODY_CAME, page, key, players=players, arguments={"game": game})
        pages.state_changed(user.pk, STATE)


def prune() -> None:
    old = CallRequest.objects.filter(created_at__lte=timezone.now() - LIFE)
    if old.exists():
        old.delete()
