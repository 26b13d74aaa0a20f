"""What the ladder reads of a game: its table, its sitters, its closing entry and its feats."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any

import orjson
from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery

from core.types import Json
from games.engine import registry
from games.engine.game import Game
from games.engine.options import Options
from games.models import Move, Seat
from games.tables.policy import POLICIES
from ladder import bots, ladders
from ladder.awards import feats
from ladder.models import Entry

CHUNK = 5000
LOGS_AT_ONCE = 200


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
    feats: dict[str, list[str]] = field(default_factory=dict)
    """By seat, written as a string."""
    bots: Sequence[str] = ()
    programs: Sequence[int] = ()
    """The seats that were played by token."""
    erased: Sequence[int] = ()
    """The seats of deleted accounts."""


@dataclass(slots=True)
class _Sitters:
    users: dict[int, int] = field(default_factory=dict)
    bots: list[str] = field(default_factory=list)
    programs: list[int] = field(default_factory=list)
    erased: list[int] = field(default_factory=list)


def read(entries: QuerySet[Entry], pause: Callable[[], None] = lambda: None) -> Iterator[Facts]:
    """In the stored order. It calls `pause` now and then while it goes through new logs."""
    classify(entries)
    _find_feats(entries, pause)
    closing = Move.objects.filter(table=OuterRef("table"), index=OuterRef("closing_index"))
    columns = ("pk", "annulled", "table__game", "table__kind", "ladder", "variant", "table__day")
    rows = entries.order_by("pk").values_list(
        *columns, "table__started_at", "table__ended_at", Subquery(closing.values("entry")), "feats"
    )
    after = 0
    while chunk := list(rows.filter(pk__gt=after)[:CHUNK]):
        these = entries.filter(pk__gt=after, pk__lte=chunk[-1][0])
        sitters, computers = _sitters(these), _computers(these)
        for pk, annulled, game, kind, ladder, variant, day, started, ended, result, found in chunk:
            table, sat = (game, kind, ladder, variant, day, started, ended), sitters[pk]
            for_awards = (found or {}, sat.bots, sat.programs, sat.erased)
            yield Facts(pk, annulled, *table, sat.users, result, computers.get(pk), *for_awards)
        after = chunk[-1][0]


def _sitters(entries: QuerySet[Entry]) -> dict[int, _Sitters]:
    seats = Seat.objects.filter(table__entry__in=entries).values_list(
        "table__entry", "index", "user", "user__is_active", "bot", "by_token"
    )
    found: defaultdict[int, _Sitters] = defaultdict(_Sitters)
    for entry, index, user, is_active, bot, by_token in seats:
        if user is None:
            found[entry].bots.append(bot)
            continue
        found[entry].users[index] = user
        if by_token:
            found[entry].programs.append(index)
        if not is_active:
            found[entry].erased.append(index)
    return found


def _find_feats(entries: QuerySet[Entry], pause: Callable[[], None]) -> None:
    """Read the whole logs of those that are counted for the first time."""
    new = entries.filter(feats__isnull=True).order_by("pk")
    rows = new.values_list("pk", "table", "table__game", "table__options", "closing_index")
    after = 0
    while chunk := list(rows.filter(pk__gt=after)[:LOGS_AT_ONCE]):
        logs = _logs([row[1] for row in chunk if feats.may_have_feats(row[2], row[3])])
        alike: defaultdict[bytes, list[int]] = defaultdict(list)
        for pk, table, game, options, closing in chunk:
            found = feats.find(game, options, logs[table][: closing + 1]) if table in logs else {}
            alike[orjson.dumps(found)].append(pk)
        with transaction.atomic():
            pause()
            for text, pks in alike.items():
                Entry.objects.filter(pk__in=pks).update(feats=orjson.loads(text))
        after = chunk[-1][0]


def _logs(tables: list[int]) -> dict[int, list[feats.Logged]]:
    moves = Move.objects.filter(table__in=tables).order_by("table", "index")
    logs: dict[int, list[feats.Logged]] = {}
    for table, actor, entry, events in moves.values_list("table", "actor", "entry", "events"):
        logs.setdefault(table, []).append(feats.Logged(actor, entry, events))
    return logs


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
