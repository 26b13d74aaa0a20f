"""All that the site holds of a player: handing it over, and erasing it."""

from typing import Any, cast

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction

from accounts import looks
from accounts.models import User, placeholder_name
from accounts.signals import access_changed, account_erased, data_requested
from background import mail

OWN_FIELDS = (
    "name",
    "face",
    "date_joined",
    "last_login",
    "language",
    *looks.CHOICES,
    "pace",
    "time_zone",
)


def export(user: User) -> dict[str, Any]:
    data: dict[str, Any] = {
        "account": {field: getattr(user, field) for field in OWN_FIELDS},
        "emails": list(EmailAddress.objects.filter(user=user).values("email", "verified")),
        "tokens": list(user.tokens.values("label", "created_at")),
        "blocked": [block.blocked.name for block in user.blocks.select_related("blocked")],
    }
    for _receiver, sections in data_requested.send(User, user=user):
        data |= cast(dict[str, Any], sections)
    return data


@transaction.atomic
def erase(user: User) -> None:
    """The row stays, nameless, so that rivals' games and ratings stay whole."""
    own = {user.email, *EmailAddress.objects.filter(user=user).values_list("email", flat=True)}
    # Merely typing an address gives no say over the mail of the player who confirmed it.
    others = EmailAddress.objects.filter(email__in=own, verified=True).exclude(user=user)
    mail.forget(user.pk, own - {"", *others.values_list("email", flat=True)})
    user.username, user.nickname, user.email = placeholder_name(), "", ""
    user.avatar = user.language = user.time_zone = ""
    user.is_active = user.is_staff = user.is_superuser = False
    user.set_unusable_password()
    user.save()
    user.groups.clear()
    for rows in (user.tokens, user.blocks, user.blocked_by):
        rows.all().delete()
    EmailAddress.objects.filter(user=user).delete()
    Authenticator.objects.filter(user=user).delete()
    about_user = {
        "content_type": ContentType.objects.get_for_model(User),
        "object_id": str(user.pk),
    }
    LogEntry.objects.filter(**about_user).update(object_repr="")
    account_erased.send(User, user=user)
    access_changed.send(User, user=user)
