"""Which ladders there are: one for each game of several players, and each of its variants."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any

from django.db.models import Count, QuerySet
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
    """Rows from `start`, each with its `rank`."""
    rows = listed(key, period).select_related("user").order_by("-standing", "user")
    if search:
        rows = rows.filter(user__name_key__contains=fold(search), user__must_rename=False)
    return with_ranks(list(rows[start : start + size]))


def with_ranks(rows: list[Rating]) -> list[Rating]:
    """Give rows of one ladder their `rank`. Equal ratings share one."""
    if not rows:
        return rows
    # Counting the few deleted players apart lets the index alone count everybody else.
    above = Rating.objects.filter(
        ladder=rows[0].ladder, period=rows[0].period, standing__gt=min(row.standing for row in rows)
    )
    counts = Counter(dict(above.values_list("standing").annotate(Count("standing"))))
    counts.subtract(above.filter(user__is_active=False).values_list("standing", flat=True))
    for row in rows:
        vars(row)["rank"] = 1 + sum(n for standing, n in counts.items() if standing > row.standing)
    return rows
