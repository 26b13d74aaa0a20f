"""What follows and challenges do for other apps, for open pages and by the clock."""

from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from accounts import personal_data
from accounts.models import User
from accounts.signals import blocks_changed
from core.hooks import fill_slot
from core.types import Json
from friends import challenges, live, notifications
from friends.models import Follow, Privacy
from friends.players import STATE
from games.actions import invitations, seating
from games.actions.challenges import decline
from games.models import Answer, Invitation
from games.signals import invitation_changed
from games.tables import kept_seats
from games.tables.editing import editing
from notifications import kinds
from realtime import online, pages

invitations.before_challenge.register()(challenges.check)
kinds.register(notifications.CHALLENGE, notifications.ANSWER)
invitation_changed.connect(live.tell_both_sides)
invitation_changed.connect(notifications.tell)
online.presence_changed.connect(live.tell_followers)
pages.register_state(STATE, live.state)
fill_slot("settings", "friends/setting.html")
fill_slot("invite-field", "friends/picker.html")
fill_slot("profile-actions", "friends/profile_actions.html")


def _codes(**filters: Any) -> list[str]:
    waiting = Invitation.objects.filter(answer=Answer.OPEN, **filters).order_by("table")
    return list(waiting.values_list("table__code", flat=True))


@receiver(blocks_changed)
def part_from_blocked(user: User, **signal: Any) -> None:
    """The blocked player's own follow and challenges stay, so that they notice nothing."""
    user.follows.filter(followed__in=user.blocks.values("blocked")).delete()
    for code in _codes(table__seats__user=user, user__in=user.blocks.values("blocked")):
        with editing(code) as edit:
            seating.withdraw_blocked(edit)
    pages.state_changed(user.pk, STATE)


@personal_data.on_hand_over.register()
def hand_over(guest: User, user: User, is_new: bool) -> None:
    unwanted = Q(followed=user) | Q(followed__in=user.blocks.values("blocked"))
    guest.follows.filter(unwanted | Q(followed__in=user.follows.values("followed"))).delete()
    guest.follows.update(follower=user)
    if not Privacy.objects.filter(user=user).exists():
        Privacy.objects.filter(user=guest).update(user=user)
    # `games` has handed the seats over. One person needs no second seat at a table.
    for code in (*_codes(user=user), *_codes(user=guest)):
        with editing(code) as edit:
            own = [i for i in kept_seats.unanswered(edit) if i.user_id in (guest.pk, user.pk)]
            own.sort(key=lambda invitation: invitation.user_id != user.pk)
            for invitation in own if edit.own_seat(user) else own[1:]:
                invitations.record(edit, invitation, Answer.WITHDRAWN)
                seating.close_if_deserted(edit)
    own_tables = user.invitations.filter(answer=Answer.OPEN).values("table")
    guest.invitations.filter(table__in=own_tables).delete()
    user.invitations.filter(table__in=guest.invitations.values("table")).delete()
    guest.invitations.update(user=user)
    guest.invitations_sent.update(sender=user)
    pages.state_changed(user.pk, STATE)


@personal_data.on_erase.register()
def erase(user: User) -> None:
    for code in _codes(user=user):
        decline(code, user)
    for code in _codes(sender=user):
        with editing(code) as edit:
            invitations.withdraw(edit, user.pk)
    Invitation.objects.filter(Q(user=user) | Q(sender=user)).delete()
    Follow.objects.filter(Q(follower=user) | Q(followed=user)).delete()
    Privacy.objects.filter(user=user).delete()


@personal_data.on_export.register()
def export(user: User) -> Json:
    own = Invitation.objects.filter(Q(user=user) | Q(sender=user)).order_by("pk")
    return {
        "following": [
            {"name": follow.followed.name, "since": follow.created_at}
            for follow in user.follows.select_related("followed").order_by("pk")
        ],
        "challengers": Privacy.of(user).challengers,
        "challenges": [
            {
                "table": invitation.table.code,
                "from": invitation.sender.name,
                "to": invitation.user.name,
                "occasion": invitation.occasion,
                "answer": invitation.answer,
                "created_at": invitation.created_at,
            }
            for invitation in own.select_related("table", "user", "sender")
        ],
    }
