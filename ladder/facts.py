"""What the ladder reads of a game: its table, its sitters and its log's closing entry."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime
from functools import lru_cache

import orjson
from django.db.models import OuterRef, QuerySet, Subquery

from games.engine import registry
from games.engine.game import Json
from games.engine.options import complete
from games.models import Kind, Move, Seat
from ladder import boards
from ladder.models import Entry

CHUNK = 5000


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


def read(entries: QuerySet[Entry]) -> Iterator[Facts]:
    """In the stored order."""
    closing = Move.objects.filter(table=OuterRef("table"), index=OuterRef("closing_index"))
    columns = ("pk", "annulled", "table__game", "table__kind", "table__options", "table__day")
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
        for pk, annulled, game, kind, options, day, started, ended, result in chunk:
            ladder, variant = _class_of(game, orjson.dumps(options, option=orjson.OPT_SORT_KEYS))
            ladder = ladder if kind == Kind.RANKED else ""
            yield Facts(
                pk, annulled, game, kind, ladder, variant, day, started, ended, users[pk], result
            )
        after = chunk[-1][0]


@lru_cache(maxsize=1000)
def _class_of(name: str, options: bytes) -> tuple[str, str]:
    game = registry.find(name)
    preset = game.preset_of(complete(game.options, orjson.loads(options)))
    return boards.key_of(game, preset) if preset else name, options.decode() if game.solo else ""
