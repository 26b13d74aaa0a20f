"""What the ladder reads of a game: its table, its sitters, its closing entry and its feats."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any

import orjson
from django.db import transaction
from django.db.models import F, OuterRef, Q, QuerySet, Subquery

from core.prepared import Prepared
from core.types import Json
from games.engine import registry
from games.engine.game import Game
from games.engine.options import Options
from games.models import Move, Seat
from games.tables.policy import POLICIES
from ladder import bots, ladders
from ladder.awards import feats
from ladder.models import Entry

CHUNK = 900
"""An older SQLite takes at most 999 values in a statement."""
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


def read(entries: Iterable[int], pause: Callable[[], None] = lambda: None) -> Iterator[Facts]:
    """By their ids, in the stored order. It calls `pause` now and then while it reads new logs."""
    ids = sorted(set(entries))
    for first in range(0, len(ids), CHUNK):
        chunk = ids[first : first + CHUNK]
        new = _new(chunk)
        _classify([row for row in new if row.ladder is None])
        _find_feats([row for row in new if row.feats is None], pause)
        sitters, computers = _sitters(chunk), _computers(chunk)
        rows = _games(chunk)
        for pk, annulled, game, kind, ladder, variant, day, started, ended, result, found in rows:
            table, sat = (game, kind, ladder, variant, day, started, ended), sitters[pk]
            for_awards = (found or {}, sat.bots, sat.programs, sat.erased)
            yield Facts(pk, annulled, *table, sat.users, result, computers.get(pk), *for_awards)


@Prepared
def _games(entries: Any) -> QuerySet[Entry, Any]:
    closing = Move.objects.filter(table=OuterRef("table"), index=OuterRef("closing_index"))
    columns = ("pk", "annulled", "table__game", "table__kind", "ladder", "variant", "table__day")
    ordered = Entry.objects.filter(pk__in=entries).order_by("pk")
    return ordered.values_list(
        *columns, "table__started_at", "table__ended_at", Subquery(closing.values("entry")), "feats"
    )


@Prepared
def _new(entries: Any) -> QuerySet[Entry, Any]:
    """Those that are counted for the first time."""
    new = Entry.objects.filter(Q(ladder=None) | Q(feats__isnull=True), pk__in=entries)
    table = {name: F(f"table__{name}") for name in ("game", "kind", "options")}
    columns = ("id", "table", "closing_index", "ladder", "feats", *table)
    return new.annotate(**table).order_by("pk").values_list(*columns, named=True)


@Prepared
def _seats(entries: Any) -> QuerySet[Seat, Any]:
    return Seat.objects.filter(table__entry__id__in=entries).values_list(
        "table__entry", "index", "user", "user__is_active", "bot", "by_token"
    )


def _sitters(entries: list[int]) -> dict[int, _Sitters]:
    found: defaultdict[int, _Sitters] = defaultdict(_Sitters)
    for entry, index, user, is_active, bot, by_token in _seats(entries):
        if user is None:
            found[entry].bots.append(bot)
            continue
        found[entry].users[index] = user
        if by_token:
            found[entry].programs.append(index)
        if not is_active:
            found[entry].erased.append(index)
    return found


def _find_feats(new: list[Any], pause: Callable[[], None]) -> None:
    for first in range(0, len(new), LOGS_AT_ONCE):
        chunk = new[first : first + LOGS_AT_ONCE]
        logs = _logs([row.table for row in chunk if feats.may_have_feats(row.game, row.options)])
        alike: defaultdict[bytes, list[int]] = defaultdict(list)
        for row in chunk:
            log = logs.get(row.table, [])[: row.closing_index + 1]
            found = feats.find(row.game, row.options, log) if log else {}
            alike[orjson.dumps(found)].append(row.id)
        with transaction.atomic():
            pause()
            for text, pks in alike.items():
                Entry.objects.filter(pk__in=pks).update(feats=orjson.loads(text))


@Prepared
def _moves(tables: Any) -> QuerySet[Move, Any]:
    moves = Move.objects.filter(table__in=tables).order_by("table", "index")
    return moves.values_list("table", "actor", "entry", "events")


def _logs(tables: list[int]) -> dict[int, list[feats.Logged]]:
    logs: dict[int, list[feats.Logged]] = {}
    for table, actor, entry, events in _moves(tables):
        logs.setdefault(table, []).append(feats.Logged(actor, entry, events))
    return logs


@Prepared
def _rated_bots(entries: Any) -> QuerySet[Seat, Any]:
    rated = Q(table__entry__id__in=entries, table__entry__computer_ladder__gt="")
    return Seat.objects.filter(rated, user=None).values_list(
        "table__entry",
        "table__kind",
        "table__entry__computer_ladder",
        "table__entry__ceiling",
        "index",
        "rating",
    )


def _computers(entries: list[int]) -> dict[int, Computer]:
    found: dict[int, Computer] = {}
    for entry, kind, ladder, ceiling, index, rating in _rated_bots(entries):
        # A guest's game that went to an old account is of another kind now.
        if POLICIES[kind].on_computer_ladder and rating is not None:
            found.setdefault(entry, Computer(ladder, {}, ceiling)).bots[index] = rating
    return found


def _classify(new: list[Any]) -> None:
    """Store their ladders and variants."""
    classes: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    for row in new:
        game = registry.find(row.game)
        classes[_class_of(game, row.kind, row.options)].append(row.id)
        if POLICIES[row.kind].on_computer_ladder:
            _classify_rated(row.id, ladders.key_for(game, row.options))
    for (ladder, variant), pks in classes.items():
        Entry.objects.filter(pk__in=pks).update(ladder=ladder, variant=variant)


def _classify_rated(entry: int, key: str) -> None:
    rivals = Seat.objects.filter(table__entry=entry).exclude(bot="").values_list("bot", flat=True)
    Entry.objects.filter(pk=entry).update(computer_ladder=key, ceiling=bots.ceiling(key, rivals))


def _class_of(game: Game[Any], kind: str, options: Options) -> tuple[str, str]:
    variant = ladders.variant_of(game, options)
    return ladders.key_for(game, options) if POLICIES[kind].on_ladder else "", variant
