"""What the ladder does for other apps, for open pages and by the clock."""

from typing import Any

from django.dispatch import receiver

from accounts import looks, personal_data
from accounts.models import User
from background import periodic
from core.hooks import fill_slot
from core.types import Json
from games.models import Table
from games.signals import game_ended
from games.tables.editing import before_start
from ladder import seat_ratings, streaks, updates
from ladder.awards import collection

periodic.register(updates.keep_up, 5)

before_start.register()(seat_ratings.fill_in)
fill_slot("result-top", "ladder/day_result_place.html")
fill_slot("result", "ladder/one_more.html", order=1)
fill_slot("profile", "ladder/habits.html", order=-2)
fill_slot("profile", "ladder/streak.html", order=-1)
fill_slot("looks", "ladder/looks_to_earn.html")
looks.unlocked.register()(collection.prizes)
personal_data.on_erase.register()(updates.erase_awards)


@receiver(game_ended)
def enter_game(table: Table, result: Json, **signal: Any) -> None:
    updates.enter(table, result)


@personal_data.on_hand_over.register()
def move_history(guest: User, user: User, is_new: bool) -> None:
    updates.recount_unranked(guest, user)


@personal_data.on_export.register()
def ratings(user: User) -> Json:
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


@receiver(game_ended)
def mark_day(table: Table, **signal: Any) -> None:
    streaks.mark_game(table)


@personal_data.on_hand_over.register()
def join_streaks(guest: User, user: User, is_new: bool) -> None:
    streaks.hand_over(guest, user)


@personal_data.on_erase.register()
def forget_days(user: User) -> None:
    user.played_days.all().delete()


@personal_data.on_export.register()
def played_days(user: User) -> Json:
    return {"played_days": list(user.played_days.order_by("day").values_list("day", flat=True))}


@personal_data.on_export.register()
def awards(user: User) -> Json:
    has = collection.of(user)
    return {
        "awards": collection.listed(has),
        "award_progress": {key: item.count for key, item in has.items.items() if item.count},
    }
