"""What the ladder does when a game ends or an account changes."""

from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import account_erased, data_requested, guest_absorbed
from core.types import Json
from games.jobs.ended_games import game_ended
from games.models import Table
from games.signals import table_starting
from games.tables.editing import Edit
from ladder import seat_ratings, updates
from ladder.models import Ticket


@receiver(table_starting)
def note_ratings(edit: Edit, **signal: Any) -> None:
    seat_ratings.fill_in(edit)


@receiver(game_ended)
def enter_game(table: Table, result: Json, **signal: Any) -> None:
    updates.enter(table, result)


@receiver(guest_absorbed)
def move_history(guest: User, user: User, **signal: Any) -> None:
    updates.recount_unranked(guest, user)


@receiver(account_erased)
def leave_queue(user: User, **signal: Any) -> None:
    Ticket.objects.filter(user=user).delete()


@receiver(data_requested)
def ratings(user: User, **signal: Any) -> Json:
    return {
        "ratings": list(user.ratings.values("ladder", "period", "shown", "mu", "sigma", "games")),
        "rating_changes": list(
            user.results.filter(rating__isnull=False).values(
                "entry__table__code", "rating", "change"
            )
        ),
        "computer_ratings": list(
            user.computer_ratings.values("ladder", "period", "shown", "mu", "sigma", "games")
        ),
        "computer_rating_changes": list(
            user.results.filter(computer_rating__isnull=False).values(
                "entry__table__code", "computer_ladder", "computer_rating", "computer_change"
            )
        ),
    }
