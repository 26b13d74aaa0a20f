"""What moderation does for other apps, for open pages and by the clock."""

from typing import Any

from django.contrib.auth.models import Group
from django.db.models.signals import m2m_changed, pre_delete
from django.dispatch import receiver

from accounts import personal_data
from accounts.models import User
from background import periodic
from core.hooks import fill_slot
from core.types import Json
from games.actions import chat
from games.models import Table
from games.signals import game_ended
from games.tables.policy import policy_of
from ladder import updates
from moderation import conduct, encounters, news, refunds, rights, sanctions, strikes
from moderation.models import Sanction
from notifications import kinds

kinds.register(news.NOTICE)
periodic.register(sanctions.expire, 30)
periodic.register(refunds.tell, 3)

chat.standing_of.register()(news.standing)
fill_slot("barred", "moderation/barred.html")


@receiver(game_ended)
def judge_game(table: Table, result: Json, **signal: Any) -> None:
    policy = policy_of(table)
    if policy.judges_conduct and not table.sealed_until:
        conduct.judge(table)
    if policy.on_ladder and result["places"] and not table.sealed_until:
        encounters.add(table, result["places"])
    # A ban may be reversed while the others are still playing the game that it forfeited.
    for ban in Sanction.objects.annulling().filter(annulled_tables=table):
        updates.enter(table, result)
        refunds.reconcile(ban)


@personal_data.on_hand_over.register(order=1)
def carry_over(guest: User, user: User, is_new: bool) -> None:
    """Registering is no way out of a sanction."""
    if guest.notices.update(user=user) and guest.has_news:
        User.objects.filter(pk=user.pk).update(has_news=True)
    guest.appeals.exclude(sanction__appeals__author=user).update(author=user)
    strikes.hand_over(guest, user)
    if guest.sanctions.exclude(measure="rename").update(target=user):
        sanctions.refresh(user)


@personal_data.on_erase.register()
def erase_words(user: User) -> None:
    user.notices.all().delete()
    user.sanctions.update(former_name="")
    user.reports_filed.update(comment="")
    user.reports.update(target_name="")
    user.appeals.update(text="")
    chat.restate(user)


@personal_data.on_export.register()
def own_records(user: User) -> Json:
    return {
        "sanctions": [_exported(sanction, user) for sanction in Sanction.objects.concerning(user)],
        "reports_filed": list(
            user.reports_filed.values("offence", "comment", "verdict", "created_at")
        ),
        "notices": list(user.notices.values("kind", "details", "created_at")),
    }


def _exported(sanction: Sanction, user: User) -> Json:
    appeal = sanction.appeals.filter(author=user).first()
    return {
        "measure": sanction.measure,
        "reason": sanction.grounds,
        "created_at": sanction.created_at,
        "until": sanction.until,
        "reversed_at": sanction.reversed_at,
        "appeal__text": appeal and appeal.text,
        "appeal__answer": appeal and appeal.answer,
    }


@receiver(m2m_changed, sender=User.groups.through)
def admit_moderator(instance: User | Group, action: str, **signal: Any) -> None:
    """Joining the group opens the admin and gives the badge, and leaving it takes both away."""
    if isinstance(instance, User):
        if action.startswith("post_"):
            rights.update_staff([instance.pk])
            instance.refresh_from_db(fields=["is_staff"])
    elif action == "pre_clear":
        dismiss_members(instance)
    elif action in ("post_add", "post_remove"):
        rights.update_staff(signal["pk_set"])


@receiver(pre_delete, sender=Group)
def dismiss_members(instance: Group, **signal: Any) -> None:
    instance.user_set.remove(*instance.user_set.all())
