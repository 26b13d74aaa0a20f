"""What the coach does when an account changes."""

from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import account_erased, data_requested, guest_absorbed
from coach import progress
from coach.models import Learner
from core.types import Json


@receiver(guest_absorbed)
def move_attempts(guest: User, user: User, **signal: Any) -> None:
    progress.hand_over(guest, user)


@receiver(account_erased)
def forget_attempts(user: User, **signal: Any) -> None:
    user.puzzle_attempts.all().delete()
    Learner.objects.filter(user=user).delete()


@receiver(data_requested)
def attempts(user: User, **signal: Any) -> Json:
    standing = ("had_lesson", "rating", "tried", "solved", "streak", "best_streak")
    attempt = ("puzzle", "puzzle_rating", "move", "solved", "made_at")
    return {
        "coach": Learner.objects.filter(user=user).values(*standing).first(),
        "puzzle_attempts": list(user.puzzle_attempts.order_by("made_at").values(*attempt)),
    }
