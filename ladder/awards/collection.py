"""Reading a player's awards: what they have, how far along the rest are, and what is next."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from accounts.models import User
from core.prepared import Prepared
from core.types import Json
from games.engine import registry
from games.models import site_date
from ladder.awards.catalogue import AWARDS, FIRSTS, GROUPS, Award, Group, Measure
from ladder.awards.earning import ProgressRow
from ladder.ladders import end_of
from ladder.models import EarnedAward
from ladder.storage import AWARD_PROGRESS

FIRST_STEP_SHARE = 0.3
"""A first step is offered as if it were so far along, as it takes only one game."""


@dataclass(frozen=True)
class Item:
    award: Award
    at: datetime | None = None
    entry: int | None = None
    count: int = 0

    @property
    def game_title(self) -> str:
        return registry.find(self.award.game).title if self.award.game else ""


@dataclass(frozen=True)
class Collection:
    items: dict[str, Item]

    @property
    def total(self) -> int:
        return len(self.items)

    @property
    def earned(self) -> list[Item]:
        """The latest first."""
        dated = [(item.at, item) for item in self.items.values() if item.at]
        return [item for _at, item in sorted(dated, key=lambda pair: pair[0], reverse=True)]

    @property
    def groups(self) -> list[tuple[Group, list[Item]]]:
        return [(group, [self.items[award.key] for award in group.awards]) for group in GROUPS]

    @property
    def upcoming(self) -> list[Item]:
        """The nearest first. Of those that count the same thing, only the next goal is here."""
        nearest: dict[Measure | str, Item] = {}
        for item in self.items.values():
            if not item.at:
                nearest.setdefault(item.award.measure or item.award.key, item)
        return sorted(nearest.values(), key=_share, reverse=True)


def _share(item: Item) -> float:
    is_step = item.award in FIRSTS and not item.award.measure
    return FIRST_STEP_SHARE if is_step else item.count / item.award.goal


@Prepared
def _earned(user: Any) -> QuerySet[EarnedAward, Any]:
    rows = EarnedAward.objects.filter(user=user, key__in=AWARDS)
    return rows.values_list("key", "entry", "month", "entry__table__ended_at")


def of(user: User | None) -> Collection:
    if user is None:
        return Collection({key: Item(award) for key, award in AWARDS.items()})
    progress = AWARD_PROGRESS.load(user=user.pk).get((user.pk,), ProgressRow())
    today = site_date().toordinal()
    # A streak lives until the end of the day after its last game.
    counts = progress.measures(today if today in progress.days else today - 1)
    items = {
        key: Item(award, count=counts[award.measure] if award.measure else 0)
        for key, award in AWARDS.items()
    }
    for key, entry, month, ended in _earned(user.pk):
        items[key] = Item(AWARDS[key], end_of(month) if month else ended, entry)
    return Collection(items)


def listed(has: Collection) -> list[Json]:
    """For the API and the export: the earliest first."""
    return [
        {"key": item.award.key, "title": str(item.award.title), "at": item.at}
        for item in has.earned[::-1]
    ]


def prizes(user: User) -> set[str]:
    """The felts and card backs that the player's awards have unlocked."""
    earned = {key for key, *_when in _earned(user.pk)}
    return {award.prize for award in AWARDS.values() if award.prize and award.key in earned}
