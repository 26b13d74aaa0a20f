"""What a player does well and which mistake they repeat, counted from their stored reviews.

It says nothing that too few moves bear out.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from accounts.models import User
from core.prepared import Prepared
from games.analysis.marks import NO_DECISIONS, Mark, is_mistake
from games.analysis.report import DECIDED
from games.engine import registry
from games.engine.game import Game
from games.engine.habits import COMMON_FAULTS, Decision, Habit, Habits
from games.models import Analysis, Seat, Status, site_date
from games.tables.policy import POLICIES

RECENT_GAMES = 300
SHOWN_GAMES = 3
LEAST_REVIEWS, MOST_REVIEWS = 3, 12
LEAST_DECISIONS = 10
WELL = 0.8
"""The share of a kind of decisions that must be as good as the best."""
LEAST_REPEATS = 3
LEAST_GAMES = 2
"""What happened in one game is no habit."""


class Reviewed(NamedTuple):
    code: str
    seat: int
    seats: int
    marks: Sequence[Mark]


class Graded(NamedTuple):
    game: Reviewed
    at: int
    grade: str
    cost: float
    decision: Decision


class Finding(NamedTuple):
    habit: Habit
    moves: list[Graded]
    """Those that bear it out, the latest game's first."""
    total: int


@dataclass(frozen=True)
class Summary:
    game: Game[Any]
    reviews: int
    unreviewed: str | None
    """The code of the latest game that has no review."""
    mistakes: int = 0
    strength: Finding | None = None
    fault: Finding | None = None

    @property
    def reviews_needed(self) -> int:
        return max(0, LEAST_REVIEWS - self.reviews)


@Prepared
def _recent(user: Any, today: Any) -> QuerySet[Seat, Any]:
    kinds = [kind for kind, policy in POLICIES.items() if policy.in_statistics]
    seats = Seat.objects.filter(
        user=user,
        table__status=Status.FINISHED,
        table__kind__in=kinds,
        table__one_device=False,
        table__game__in=[game.name for game in registry.every() if game.judge()],
    ).filter(Q(table__day=None) | Q(table__day__lt=today))
    columns = ("table__game", "table__code", "index", "table__seat_count", "has_moved")
    rows = seats.order_by("-table__ended_at", "-pk").values_list(*columns, "accuracy__percent")
    return rows[:RECENT_GAMES]


def of(user: User) -> list[Summary]:
    """For the games that the player has lately had reviewed most, or else played last."""
    reviewed, unreviewed = defaultdict(list), dict[str, str]()
    for name, code, seat, seat_count, has_moved, accuracy in _recent(user.pk, site_date()):
        if accuracy is not None:
            reviewed[name].append((code, seat, seat_count))
        elif has_moved:
            unreviewed.setdefault(name, code)
    names = sorted(reviewed, key=lambda name: -len(reviewed[name]))[:SHOWN_GAMES]
    enough = [name for name in names if len(reviewed[name]) >= LEAST_REVIEWS]
    return [
        _summary(registry.find(name), _read(reviewed[name][:MOST_REVIEWS]), unreviewed.get(name))
        for name in enough or [*names, *unreviewed][:1]
    ]


def _read(seats: list[tuple[str, int, int]]) -> list[Reviewed]:
    """A review that is being made again is left out."""
    ready = Analysis.objects.filter(key__in=[seat[0] for seat in seats], ready=True)
    marks = dict(ready.values_list("key", "marks"))
    return [Reviewed(*seat, marks[seat[0]]) for seat in seats if seat[0] in marks]


def _summary(game: Game[Any], games: Sequence[Reviewed], unreviewed: str | None) -> Summary:
    if len(games) < LEAST_REVIEWS:
        return Summary(game, len(games), unreviewed)
    return Summary(game, len(games), unreviewed, *findings(game.habits, games))


def findings(
    habits: Habits, games: Sequence[Reviewed]
) -> tuple[int, Finding | None, Finding | None]:
    """The number of mistakes, the strength and the fault."""
    moves = [move for game in games for move in _graded(game)]
    mistakes = [move for move in moves if is_mistake(move.grade)]
    fault = _fault(habits.faults, mistakes) or _fault(COMMON_FAULTS, mistakes)
    # Praise for the very decisions that the fault is about would contradict it.
    free = [
        habit
        for habit in habits.strengths
        if not fault or 2 * len(_covered(habit, fault.moves)) < len(fault.moves)
    ]
    return len(mistakes), _strength(free, moves), fault


def _graded(game: Reviewed) -> Iterator[Graded]:
    chance, number, follows_mistake = 1 / game.seats, 0, False
    for at, mark in enumerate(game.marks):
        if judged := mark.get("judged"):
            is_own, grade = judged["seat"] == game.seat, judged["grade"]
            number += is_own
            # Once a game is decided, any move is as good as the best.
            matters = is_mistake(grade) or DECIDED < chance < 1 - DECIDED
            if is_own and grade not in NO_DECISIONS and matters:
                reasons = [reason["text"] for reason in judged.get("reason", ())]
                facts = (judged["move"], judged["best"], reasons, number, chance, follows_mistake)
                yield Graded(game, at, grade, judged["cost"], Decision(*facts))
            follows_mistake = not is_own and is_mistake(grade)
        if "chances" in mark:
            chance = mark["chances"][game.seat]


def _covered(habit: Habit, moves: Sequence[Graded]) -> list[Graded]:
    return [move for move in moves if habit.covers(move.decision)]


def _is_habitual(moves: Sequence[Graded], least: int) -> bool:
    return len(moves) >= least and len({move.game.code for move in moves}) >= LEAST_GAMES


def _fault(habits: Sequence[Habit], mistakes: Sequence[Graded]) -> Finding | None:
    """Of those that repeat, the one that has cost most."""
    found = (Finding(habit, _covered(habit, mistakes), len(mistakes)) for habit in habits)
    repeated = (each for each in found if _is_habitual(each.moves, LEAST_REPEATS))
    return max(repeated, key=lambda each: sum(move.cost for move in each.moves), default=None)


def _strength(habits: Sequence[Habit], moves: Sequence[Graded]) -> Finding | None:
    found = []
    for habit in habits:
        covered = _covered(habit, moves)
        best = [move for move in covered if move.grade == "best"]
        if _is_habitual(covered, LEAST_DECISIONS) and len(best) >= WELL * len(covered):
            found.append(Finding(habit, best, len(covered)))
    return max(found, key=lambda each: len(each.moves) / each.total, default=None)
