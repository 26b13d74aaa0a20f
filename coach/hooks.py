"""What the coach does when an account changes."""

from accounts import personal_data
from accounts.models import User
from coach import progress
from coach.models import Learner
from core.hooks import fill_slot
from core.types import Json

fill_slot("table-bar", "coach/at_table.html")
fill_slot("profile", "coach/profile.html")


@personal_data.on_hand_over.register()
def move_attempts(guest: User, user: User, is_new: bool) -> None:
    progress.hand_over(guest, user)


@personal_data.on_erase.register()
def forget_attempts(user: User) -> None:
    user.puzzle_attempts.all().delete()
    Learner.objects.filter(user=user).delete()


@personal_data.on_export.register()
def attempts(user: User) -> Json:
    standing = ("had_lesson", "rating", "tried", "solved", "streak", "best_streak")
    attempt = ("puzzle", "puzzle_rating", "move", "solved", "made_at")
    return {
        "coach": Learner.objects.filter(user=user).values(*standing).first(),
        "puzzle_attempts": list(user.puzzle_attempts.order_by("made_at").values(*attempt)),
    }
