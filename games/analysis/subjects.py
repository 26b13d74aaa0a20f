"""The game that a visitor wants to study, and whether they may.

A game without secrets can be watched and downloaded while it is played. So help is refused not
only for the table itself, but for any copy of it that the site can recognise. A game that has
stood still for a while bars only its own players, so that nobody blocks a position for everybody.
"""

import hashlib
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cached_property, partial
from typing import Any

import orjson
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from background import pool
from background.pool import Priority
from core.problems import Problem
from games.analysis import glance, lines
from games.engine import registry
from games.engine.game import Game, Json
from games.models import Seat, Status, Table
from games.tables import history
from games.tables.policy import POLICIES, policy_of

LONGEST_FILE_LOG = 3_000
OPENING_MOVES = 12
"""Until both sides have made so many together, unrelated games often pass through one position."""
COMMON_MOVES = 4
"""Before so many, some game is nearly always in the position, and a line may pass through it."""
IDLE_AFTER = timedelta(minutes=10)


@dataclass(frozen=True)
class Subject:
    key: str
    game: Game[Any]
    read: Callable[[], Json]
    table: Table | None = None

    @cached_property
    def record(self) -> Json:
        """Whoever only asks how far the review has come is spared reading it."""
        return self.read()


def of_table(table: Table) -> Subject:
    history.refuse_closed(table)
    if table.is_open or table.is_sealed:
        raise Problem("forbidden", _("This opens when the game is over."))
    if table.status != Status.FINISHED:
        raise Problem("not_found", _("This game was not finished, so it has no review."))
    subject = Subject(table.code, table.engine, partial(history.record, table), table)
    # A friendly game may have been played only to repeat a ranked one's moves.
    if policy_of(table).hints and not subject.game.has_secrets:
        players = [seat.user_id for seat in table.seats.all()]
        _refuse_copy(subject, _barring(subject.game, players).filter(started_at__lt=table.ended_at))
    return subject


def for_story(subject: Subject) -> Subject:
    """Where a review takes seconds, a result's story does not wait for it."""
    judge = subject.game.judge()
    if judge and judge.is_slow:
        return replace(subject, key=subject.key + glance.KEY_ENDING)
    return subject


def of_file(record: object, reader: User | None) -> Subject:
    """Raises `BadRecord` for one that the referee refuses."""
    log = record.get("log") if isinstance(record, dict) else None
    if isinstance(log, list) and len(log) > LONGEST_FILE_LOG:
        message = _("The game is too long to study: the limit is %(most)s entries of its log.")
        raise Problem("too_large", message % {"most": LONGEST_FILE_LOG})
    bare: Json = pool.result(Priority.BACKGROUND, "", lines.bare, record)
    key = hashlib.sha256(orjson.dumps(bare, option=orjson.OPT_SORT_KEYS)).hexdigest()
    subject = Subject(key, registry.find(bare["game"], bare["rules"]), lambda: bare)
    code = record.get("id") if isinstance(record, dict) else None
    if isinstance(code, str) and code.isalnum() and _unaided(subject.game).filter(code=code):
        raise _in_progress()
    _refuse_copy(subject, _barring(subject.game, [reader.pk] if reader else []))
    return subject


def refuse_live_position(game: Game[Any], state: Any, player: User) -> None:
    """For a hint at a friendly table, which may have been set up from a ranked one."""
    if layout := game.layout(state):
        _refuse_among(_live_layouts(game, _barring(game, [player.pk])), {layout})


def refuse_live_line(game: Game[Any], branched: Json, tried: int, reader: User | None) -> None:
    """For a record whose last `tried` entries were made on the analysis board.

    Whoever may move freely can ask about the moves from a position without asking about the
    position, so this is stricter than the rule for copies.
    """
    tables = _unaided(game)
    moving = Q(turn_days=None, turn_started__gt=timezone.now() - IDLE_AFTER)
    if reader and tables.filter(moving, seats__user=reader).exists():
        message = _("The analysis board opens when your rated or tournament game is over.")
        raise Problem("forbidden", message)
    if not (live := _live_layouts(game, tables)):
        return
    layouts = pool.result(Priority.BACKGROUND, "", lines.layouts, branched)
    _refuse_among(live, set(layouts))
    line = layouts[-2 - tried :]
    for layout, moves in _live_layouts(game, _barring(game, [reader.pk] if reader else [])):
        if moves and layout in (line if moves >= COMMON_MOVES else line[-2:]):
            raise _in_progress()


def _unaided(game: Game[Any]) -> QuerySet[Table]:
    """The tables in play at which no help is allowed."""
    kinds = [kind for kind, policy in POLICIES.items() if not policy.hints]
    return Table.objects.filter(game=game.name, status=Status.PLAYING, kind__in=kinds)


def _barring(game: Game[Any], users: Collection[int | None]) -> QuerySet[Table]:
    """The tables whose positions these users may not study."""
    their_own = Q(pk__in=Seat.objects.filter(user__in=users).values("table"))
    return _unaided(game).filter(their_own | Q(turn_started__gt=timezone.now() - IDLE_AFTER))


def _live_layouts(game: Game[Any], tables: QuerySet[Table]) -> list[tuple[str, int]]:
    """Each table's layout now, and how many moves led to it."""
    positions = tables.values_list("position", flat=True)
    return [(game.layout(now["game"]), sum(now["moves"])) for now in positions if now]


def _refuse_copy(subject: Subject, tables: QuerySet[Table]) -> None:
    if not subject.game.has_secrets and (live := _live_layouts(subject.game, tables)):
        layouts = pool.result(Priority.BACKGROUND, "", lines.layouts, subject.record)
        _refuse_among(live, set(layouts), layouts[-1])


def _refuse_among(live: list[tuple[str, int]], layouts: Collection[str], last: str = "") -> None:
    for layout, moves in live:
        if (layout in layouts and moves >= OPENING_MOVES) or (layout == last and moves):
            raise _in_progress()


def _in_progress() -> Problem:
    message = _("A rated or tournament game is being played from this position. Try again later.")
    return Problem("forbidden", message)
