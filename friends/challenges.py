"""Who may challenge whom, and the challenges that wait for a player or for their rivals."""

from dataclasses import dataclass

from django.conf import settings
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import Block, User
from core import limits
from core.problems import Problem
from friends.models import Challengers, Privacy
from games.models import Answer, Invitation, Kind, Table
from games.tables.policy import policy_of
from games.tables.terms import terms_of

MOST_TO_ONE = 3
MOST_SHOWN = 30


@dataclass(frozen=True)
class Challenge:
    """The open invitations to one table."""

    table: Table
    invitations: list[Invitation]

    @property
    def terms(self) -> list[str]:
        ranked = [str(Kind.RANKED.label)] if policy_of(self.table).on_ladder else []
        return [self.table.title, *ranked, *terms_of(self.table)]


def welcomes(user: User, sender: User) -> bool:
    """By the user's setting. Blocks play no part, or the blocked could tell."""
    match Privacy.of(user).challengers:
        case Challengers.REGISTERED:
            return not sender.is_guest
        case Challengers.FOLLOWED:
            return user.follows.filter(followed=sender).exists()
        case chosen:
            return chosen == Challengers.ANYBODY


def check(sender: User, user: User) -> None:
    """A challenge from a blocked player passes, and waits unseen until it expires."""
    limits.spend("challenges", sender.pk)
    named = {"name": user.name}
    if sender.blocks.filter(blocked=user).exists():
        raise Problem("forbidden", _("You have blocked %(name)s.") % named)
    if (user.is_demo and not sender.is_demo) or user.is_banned or not welcomes(user, sender):
        raise Problem("forbidden", _("%(name)s is not taking challenges now.") % named)
    waiting = sender.invitations_sent.filter(user=user, answer=Answer.OPEN)
    if settings.RATE_LIMITS_ON and waiting.count() >= MOST_TO_ONE:
        message = _("%(name)s has yet to answer your earlier challenges. Wait, or cancel one.")
        raise Problem("rate_limited", message % named, 60)


def open_to(user: User) -> QuerySet[Invitation]:
    waiting = Invitation.objects.filter(user=user, answer=Answer.OPEN)
    return waiting.exclude(sender__in=Block.objects.filter(blocker=user).values("blocked"))


def open_from(user: User) -> QuerySet[Invitation]:
    """At the tables where the user sits, whoever sent them."""
    return Invitation.objects.filter(answer=Answer.OPEN, table__seats__user=user)


def by_table(invitations: QuerySet[Invitation]) -> list[Challenge]:
    """The newest first."""
    found: dict[int, Challenge] = {}
    for each in invitations.select_related("table", "user", "sender").order_by("-pk")[:MOST_SHOWN]:
        found.setdefault(each.table_id, Challenge(each.table, [])).invitations.insert(0, each)
    return list(found.values())
