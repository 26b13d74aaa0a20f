"""The next gathering: an hour at which people come together, so that they find each other.

It is a public tournament that starts within a day. Without one, it is the evening's hour.
"""

from datetime import datetime, time, timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy

from accounts.models import User
from core.prepared import Prepared
from games.models import Status, site_date
from lobby.models import GatheringReminder
from notifications.inbox import notify
from notifications.kinds import Kind
from tournaments import lists, notifications
from tournaments.models import Tournament

EVENING = time(20)
"""In the site's time zone."""
LASTS = timedelta(hours=1)
DAY = timedelta(days=1)
BEGINS = Kind(
    "gathering",
    gettext_lazy("The evening's gathering"),
    lambda said: gettext("The evening's gathering begins. Come and play with people."),
    mail=True,
    fresh_for=timedelta(minutes=30),
)


class Gathering(NamedTuple):
    starts_at: datetime
    tournament: Tournament | None = None

    @property
    def seconds_left(self) -> int:
        return max(0, int((self.starts_at - timezone.now()).total_seconds()))


def evening() -> datetime:
    """The start of the one that is going on, or of the next."""
    today = datetime.combine(site_date(), EVENING, timezone.get_default_timezone())
    return today if timezone.now() < today + LASTS else today + DAY


def upcoming(user: User | None) -> Gathering:
    now, tournament = timezone.now(), lists.next_public(user)
    at = tournament.starts_at if tournament and tournament.status == Status.WAITING else None
    return Gathering(at, tournament) if at and now < at < now + DAY else Gathering(evening())


@Prepared
def _asked_for(user: Any) -> QuerySet[GatheringReminder, Any]:
    return GatheringReminder.objects.filter(user=user).values_list("tournament")


def is_asked(user: User | None, gathering: Gathering) -> bool:
    tournament = gathering.tournament and gathering.tournament.pk
    return user is not None and (tournament,) in _asked_for(user.pk)


def ask(user: User) -> None:
    GatheringReminder.objects.update_or_create(user=user, defaults=upcoming(user)._asdict())


def remind() -> None:
    """A tournament may have been moved or cancelled since, so its own row decides."""
    now = timezone.now()
    due = GatheringReminder.objects.filter(
        Q(tournament=None, starts_at__lte=now)
        | Q(tournament__starts_at__lte=now + notifications.REMINDER_BEFORE)
    )
    for reminder in due.select_related("user", "tournament"):
        user, tournament, at = reminder.user, reminder.tournament, reminder.starts_at
        # A notification's key makes it once, however many workers get here.
        with transaction.atomic():
            if tournament and tournament.status == Status.WAITING:
                notifications.remind(user, tournament)
            elif not tournament and now < at + LASTS:
                notify(user, BEGINS, reverse("search"), f"gathering:{at:%Y%m%d}")
            GatheringReminder.objects.filter(pk=reminder.pk, starts_at=at).delete()
