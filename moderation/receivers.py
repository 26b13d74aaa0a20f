"""What moderation does when a game ends or an account changes."""

from typing import Any

from django.contrib.auth.models import Group
from django.db.models.signals import m2m_changed
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import account_erased, data_requested, guest_absorbed
from games.counting import game_ended
from games.engine.game import Json
from games.models import Table
from moderation import conduct, encounters, sanctions
from moderation.models import Appeal, Sanction

MODERATORS = "Moderators"


@receiver(game_ended)
def judge_game(table: Table, result: Json, **signal: Any) -> None:
    if table.is_ranked and not table.sealed_until:
        conduct.judge(table)
        if result["places"]:
            encounters.add(table, result["places"])


@receiver(guest_absorbed)
def carry_over(guest: User, user: User, **signal: Any) -> None:
    """Registering is no way out of a sanction."""
    guest.notices.update(user=user)
    if guest.sanctions.exclude(measure="rename").update(target=user):
        sanctions.refresh(user)


@receiver(account_erased)
def erase_words(user: User, **signal: Any) -> None:
    user.notices.all().delete()
    user.sanctions.update(former_name="")
    user.reports_filed.update(comment="")
    Appeal.objects.filter(sanction__target=user).update(text="")


@receiver(data_requested)
def own_records(user: User, **signal: Any) -> Json:
    return {
        "sanctions": list(
            Sanction.objects.filter(target=user).values(
                "measure",
                "reason",
                "created_at",
                "until",
                "reversed_at",
                "appeal__text",
                "appeal__answer",
            )
        ),
        "reports_filed": list(
            user.reports_filed.values("offence", "comment", "verdict", "created_at")
        ),
        "notices": list(user.notices.values("kind", "details", "created_at")),
    }


@receiver(m2m_changed, sender=User.groups.through)
def admit_moderator(instance: User | Group, action: str, **signal: Any) -> None:
    """Joining the group is all it takes: it opens the admin too."""
    if action == "post_add":
        User.objects.filter(groups__name=MODERATORS, is_staff=False).update(is_staff=True)
