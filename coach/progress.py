"""A player's puzzle rating and run of solutions, which follow from their first attempts."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from coach.models import Attempt, Learner
from coach.stock import Puzzle
from core.prepared import Prepared
from ladder import streaks

FIRST_STEP, LEAST_STEP = 120, 24
"""Elo's K: it starts high, so that a few puzzles find a player's level."""
HALVED_AFTER = 8
LOWEST_RATING = 400


@Prepared
def _learner(user: Any) -> QuerySet[Learner]:
    return Learner.objects.filter(user=user)


def of(user: User | None) -> Learner:
    """Unsaved for somebody who has no record yet."""
    return (_learner.first(user.pk) if user else None) or Learner()


@transaction.atomic
def record(user: User, puzzle: Puzzle, move: str, solved: bool) -> tuple[Learner, int | None]:
    """The standing, and the change of rating; None when this was not the first attempt."""
    learner = _locked(user)
    streaks.mark_today(user)
    fields = {"puzzle_rating": puzzle.rating, "move": move, "solved": solved}
    attempt, is_first = Attempt.objects.get_or_create(fields, user=user, puzzle=puzzle.code)
    if not is_first:
        return learner, None
    before = learner.rating
    _count(learner, attempt)
    learner.save()
    return learner, learner.rating - before


@transaction.atomic
def hand_over(guest: User, user: User) -> None:
    """Where both tried a puzzle, the earlier attempt stands. The rating is counted anew."""
    theirs = Learner.objects.filter(user=guest).first()
    if theirs is None:
        return
    learner = Learner(user=user, had_lesson=_locked(user).had_lesson or theirs.had_lesson)
    met, repeated = set(), []
    for attempt in Attempt.objects.filter(user__in=[guest, user]).order_by("made_at", "pk"):
        if attempt.puzzle in met:
            repeated.append(attempt.pk)
        else:
            met.add(attempt.puzzle)
            _count(learner, attempt)
    Attempt.objects.filter(pk__in=repeated).delete()
    guest.puzzle_attempts.update(user=user)
    theirs.delete()
    learner.save()


def _locked(user: User) -> Learner:
    return Learner.objects.select_for_update().get_or_create(user=user)[0]


def _count(learner: Learner, attempt: Attempt) -> None:
    step = max(FIRST_STEP / (1 + learner.tried / HALVED_AFTER), LEAST_STEP)
    expected = 1 / (1 + 10 ** ((attempt.puzzle_rating - learner.rating) / 400))
    change = round(step * (attempt.solved - expected)) or (1 if attempt.solved else -1)
    learner.rating = max(learner.rating + change, LOWEST_RATING)
    learner.tried += 1
    learner.solved += attempt.solved
    learner.streak = learner.streak + 1 if attempt.solved else 0
    learner.best_streak = max(learner.best_streak, learner.streak)
