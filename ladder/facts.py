"""What the ladder reads of a game: its table, its sitters and its log's closing entry."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery

from core.types import Json
from games.engine import registry
from games.engine.game import Game
from games.engine.options import Options
from games.models import Move, Seat
from games.tables.policy import POLICIES
from ladder import bots, ladders
from ladder.models import Entry

CHUNK = 5000


@dataclass(frozen=True, slots=True)
class Computer:
    """What a rated game against the computer has besides."""

    ladder: str
    bots: dict[int, int]
    """Their ratings as the game began, by seat."""
    ceiling: int | None


@dataclass(frozen=True, slots=True)
class Facts:
    entry: int
    annulled: bool
    game: str
    kind: str
    ladder: str
    variant: str
    day: date | None
    started_at: datetime
    ended_at: datetime
    users: dict[int, int]
    """By seat."""
    result: Json
    computer: Computer | None = None


def read(entries: QuerySet[Entry]) -> Iterator[Facts]:
    """In the stored order."""
    classify(entries)
    closing = Move.objects.filter(table=OuterRef("table"), index=OuterRef("closing_index"))
    columns = ("pk", "annulled", "table__game", "table__kind", "ladder", "variant", "table__day")
    rows = entries.order_by("pk").values_list(
        *columns, "table__started_at", "table__ended_at", Subquery(closing.values("entry"))
    )
    after = 0
    while chunk := list(rows.filter(pk__gt=after)[:CHUNK]):
        users: defaultdict[int, dict[int, int]] = defaultdict(dict)
        these = entries.filter(pk__gt=after, pk__lte=chunk[-1][0])
        seats = Seat.objects.filter(table__entry__in=these, user__isnull=False)
        for entry, index, user in seats.values_list("table__entry", "index", "user"):
            users[entry][index] = user
        computers = _computers(these)
        for pk, annulled, game, kind, ladder, variant, day, started, ended, result in chunk:
            table = (game, kind, ladder, variant, day, started, ended)
            yield Facts(pk, annulled, *table, users[pk], result, computers.get(pk))
        after = chunk[-1][0]


def _computers(entries: QuerySet[Entry]) -> dict[int, Computer]:
    rated = entries.exclude(computer_ladder="")
    seats = Seat.objects.filter(table__entry__in=rated, user=None).values_list(
        "table__entry",
        "table__kind",
        "table__entry__computer_ladder",
        "table__entry__ceiling",
        "index",
        "rating",
    )
    found: dict[int, Computer] = {}
    for entry, kind, ladder, ceiling, index, rating in seats:
        # A guest's game that went to an old account is of another kind now.
        if POLICIES[kind].on_computer_ladder and rating is not None:
            found.setdefault(entry, Computer(ladder, {}, ceiling)).bots[index] = rating
    return found


def classify(entries: QuerySet[Entry]) -> None:
    """Store the ladder and the variant of those that are counted for the first time."""
    new = entries.filter(ladder=None).values_list(
        "pk", "table__game", "table__kind", "table__options"
    )
    while chunk := list(new[:CHUNK]):
        classes: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
        for pk, name, kind, options in chunk:
            game = registry.find(name)
            classes[_class_of(game, kind, options)].append(pk)
            if POLICIES[kind].on_computer_ladder:
                _classify_rated(pk, ladders.key_for(game, options))
        for (ladder, variant), pks in classes.items():
            Entry.objects.filter(pk__in=pks).update(ladder=ladder, variant=variant)


def _classify_rated(entry: int, key: str) -> None:
    rivals = Seat.objects.filter(table__entry=entry).exclude(bot="").values_list("bot", flat=True)
    Entry.objects.filter(pk=entry).update(computer_ladder=key, ceiling=bots.ceiling(key, rivals))


def _class_of(game: Game[Any], kind: str, options: Options) -> tuple[str, str]:
    variant = ladders.variant_of(game, options)
    return ladders.key_for(game, options) if POLICIES[kind].on_ladder else "", variant
