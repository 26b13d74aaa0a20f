"""«Call me when somebody comes»: one notification, at the first player to arrive."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy

from accounts.models import User
from games.engine import registry
from lobby import lists
from lobby.models import CallRequest
from notifications.inbox import notify
from notifications.kinds import Kind, declare
from realtime import online

LIFE = timedelta(days=7)
SETTLED = timedelta(seconds=3)
"""Nobody is called for a player whom the matcher pairs at once."""
MOST_AT_ONCE = 20
SOMEBODY_CAME = declare(
    Kind(
        "somebody_came",
        gettext_lazy("Somebody has come to play"),
        lambda said: (
            gettext("%(game)s: %(player)s is looking for a rival.")
            % {"game": gettext(registry.find(said["game"]).title), "player": said["player"]}
        ),
        mail=True,
        looking=lambda item: online.is_looking(item.user_id, item.url),
        fresh_for=timedelta(minutes=10),
    )
)


class Arrival(NamedTuple):
    at: datetime
    game: str
    player: User
    users: list[int]


def standing() -> QuerySet[CallRequest]:
    return CallRequest.objects.filter(created_at__gt=timezone.now() - LIFE)


def is_asked(user: User | None, game: str) -> bool:
    return user is not None and standing().filter(user=user, game=game).exists()


def ask(user: User, game: str) -> None:
    CallRequest.objects.update_or_create(
        user=user, game=game, defaults={"created_at": timezone.now()}
    )


def announce_arrivals() -> None:
    if not standing().exists():
        return
    for arrival in _arrivals():
        waiting = standing().filter(game__in=("", arrival.game), created_at__lte=arrival.at)
        strangers = (
            waiting.exclude(user__in=arrival.users)
            .exclude(user__blocks__blocked__in=arrival.users)
            .exclude(user__blocked_by__blocker__in=arrival.users)
        )
        for summons in strangers.select_related("user").order_by("pk")[:MOST_AT_ONCE]:
            _announce(summons, arrival)


def _arrivals() -> list[Arrival]:
    found = [
        Arrival(row["ticket"].created_at, row["ticket"].game, row["ticket"].user, row["users"])
        for row in lists.seeks()
    ]
    for row in lists.open_tables():
        table = row["table"]
        host = next(seat.user for seat in table.seats.all() if seat.user)
        found.append(Arrival(table.created_at, table.game, host, row["users"]))
    return [arrival for arrival in found if arrival.at <= timezone.now() - SETTLED]


@transaction.atomic
def _announce(summons: CallRequest, arrival: Arrival) -> None:
    # Of two workers, one deletes the row. One arrival answers all that the player asked for it.
    if summons.user.call_requests.filter(game__in=("", arrival.game)).delete()[0]:
        key, players = f"came:{summons.pk}", {"player": arrival.player}
        said = {"game": arrival.game}
        notify(summons.user, SOMEBODY_CAME, "/", key, players=players, arguments=said)


def prune() -> None:
    old = CallRequest.objects.filter(created_at__lte=timezone.now() - LIFE)
    if old.exists():
        old.delete()
