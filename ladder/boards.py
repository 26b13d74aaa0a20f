"""Which ladders there are: one for each game of several players, and each of its variants."""

from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any

from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext

from accounts.lookalikes import fold
from games.engine import registry
from games.engine.game import Game
from games.engine.options import Preset
from ladder.models import Rating


@dataclass(frozen=True)
class Ladder:
    key: str
    game: Game[Any]
    preset: Preset

    @property
    def title(self) -> str:
        title = gettext(self.game.title)
        if len({preset.variant for preset in self.game.presets}) == 1:
            return title
        label = gettext(self.preset.label)
        return label if title.lower() in label.lower() else f"{title}: {label}"


def key_of(game: Game[Any], preset: Preset) -> str:
    return f"{game.name}-{preset.variant}" if preset.variant else game.name


@cache
def ladders() -> dict[str, Ladder]:
    found: dict[str, Ladder] = {}
    for game in registry.every():
        for preset in () if game.solo else game.presets:
            found.setdefault(key_of(game, preset), Ladder(key_of(game, preset), game, preset))
    return found


def month_of(moment: datetime) -> str:
    """Months turn at midnight in Moscow."""
    return f"{moment.astimezone(timezone.get_default_timezone()):%Y-%m}"


def listed(key: str, period: str) -> QuerySet[Rating]:
    return Rating.objects.filter(ladder=key, period=period, user__is_active=True)


def page_of(key: str, period: str, start: int, size: int, search: str = "") -> list[Rating]:
    """Rows from `start`, each with its `rank`. Equal ratings share a rank."""
    rows = listed(key, period).select_related("user").order_by("-standing", "user")
    if search:
        rows = rows.filter(user__name_key__contains=fold(search), user__must_rename=False)
        return list(with_ranks(rows, key, period)[start : start + size])
    found = list(rows[start : start + size])
    rank = 1 + listed(key, period).filter(standing__gt=found[0].standing).count() if found else 0
    for offset, row in enumerate(found):
        if offset and row.standing != found[offset - 1].standing:
            rank = start + offset + 1
        vars(row)["rank"] = rank
    return found


def with_ranks(rows: QuerySet[Rating], key: str, period: str) -> QuerySet[Rating]:
    above = listed(key, period).filter(standing__gt=OuterRef("standing"))
    count = above.order_by().values("ladder").annotate(count=Count("*")).values("count")
    return rows.annotate(rank=Coalesce(Subquery(count), 0) + 1)
