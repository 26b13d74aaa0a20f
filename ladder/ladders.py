"""Which ladders there are: one for each game of several players, and each of its variants."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any

import orjson
from django.db.models import Count, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext

from accounts.lookalikes import fold
from accounts.models import User
from core.prepared import Prepared
from games.engine import registry
from games.engine.game import Game
from games.engine.options import Options, Preset
from ladder.models import ComputerRating, Rating

UNLISTED = Q(user__is_active=False) | Q(user__is_guest=True)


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


def key_for(game: Game[Any], options: Options) -> str:
    preset = game.preset_of(options)
    return key_of(game, preset) if preset else game.name


def variant_of(game: Game[Any], options: Options) -> str:
    """What a game for one keeps its statistics apart by."""
    chosen = orjson.dumps(game.departures(options), option=orjson.OPT_SORT_KEYS)
    return chosen.decode() if game.solo else ""


def options_of(game: Game[Any], variant: str) -> Options:
    return {option.name: option.default for option in game.options} | orjson.loads(variant or "{}")


@cache
def ladders() -> dict[str, Ladder]:
    found: dict[str, Ladder] = {}
    for game in registry.every():
        for preset in () if game.solo else game.presets:
            found.setdefault(key_of(game, preset), Ladder(key_of(game, preset), game, preset))
    return found


def title_of(key: str) -> str:
    """A ladder whose preset is retired keeps its ratings, and goes by its game's name."""
    if key in ladders():
        return ladders()[key].title
    game, _dash, variant = key.partition("-")
    return f"{gettext(registry.find(game).title)}: {variant}".removesuffix(": ")


def month_of(moment: datetime) -> str:
    """Months turn at midnight in Moscow."""
    return f"{moment.astimezone(timezone.get_default_timezone()):%Y-%m}"


def end_of(month: str) -> datetime:
    year, number = map(int, month.split("-"))
    return datetime(year + number // 12, number % 12 + 1, 1, tzinfo=timezone.get_default_timezone())


def ratings(computer: bool = False) -> QuerySet[Any]:
    """Those against people, or those against the computer."""
    return ComputerRating.objects.all() if computer else Rating.objects.all()


def rating_of(user: User, key: str, period: str, computer: bool) -> Any:
    return ratings(computer).filter(user=user, ladder=key, period=period).first()


def listed(key: str, period: str, computer: bool = False) -> QuerySet[Any]:
    return ratings(computer).filter(~UNLISTED, ladder=key, period=period)


@Prepared
def _top(key: Any, period: Any, size: int, computer: bool) -> QuerySet[Any]:
    return _in_order(key, period, computer)[:size]


def _in_order(key: str, period: str, computer: bool) -> QuerySet[Any]:
    return listed(key, period, computer).select_related("user").order_by("-standing", "user")


def page_of(
    key: str, period: str, start: int, size: int, search: str = "", computer: bool = False
) -> list[Any]:
    """Rows from `start`, each with its `rank`."""
    if not (start or search):
        top = _top(key, period, size=size, computer=computer)
        for row in top:
            vars(row)["rank"] = 1 + sum(other.standing > row.standing for other in top)
        return top
    rows = _in_order(key, period, computer)
    if search:
        rows = rows.filter(user__name_key__contains=fold(search), user__must_rename=False)
    return with_ranks(list(rows[start : start + size]))


def with_ranks(rows: list[Any]) -> list[Any]:
    """Give rows of one ladder their `rank`. Equal ratings share one."""
    if not rows:
        return rows
    # Counting deleted players and guests apart lets the index alone count everybody else.
    above = type(rows[0]).objects.filter(
        ladder=rows[0].ladder, period=rows[0].period, standing__gt=min(row.standing for row in rows)
    )
    counts = Counter(dict(above.values_list("standing").annotate(Count("standing"))))
    counts.subtract(above.filter(UNLISTED).values_list("standing", flat=True))
    for row in rows:
        vars(row)["rank"] = 1 + sum(n for standing, n in counts.items() if standing > row.standing)
    return rows
