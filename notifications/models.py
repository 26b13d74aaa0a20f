"""The inbox, and where each player wants to hear of it."""

import secrets
from typing import Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import User
from notifications.kinds import KINDS, Kind


def new_token() -> str:
    return secrets.token_urlsafe(24)


class Items(models.QuerySet["Notification"]):
    def standing(self) -> Self:
        return self.filter(withdrawn=False, kind__in=list(KINDS))

    def with_players(self) -> Self:
        return self.prefetch_related("mentions__player")


class Notification(models.Model):
    """It holds no text. A withdrawn one is kept for a while, so that its key stays used."""

    user = models.ForeignKey(User, models.CASCADE, related_name="notifications")
    kind = models.CharField(max_length=40)
    key = models.CharField(max_length=120)
    url = models.CharField(max_length=300)
    arguments = models.JSONField(default=dict)
    sender = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    read = models.BooleanField(default=False)
    withdrawn = models.BooleanField(default=False)
    # Push and mail wait until the reader looks away.
    held = models.BooleanField(default=False)

    objects = Items.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="one_notification")]
        indexes = [
            models.Index(fields=["id"], name="held_notifications", condition=models.Q(held=True))
        ]

    def __str__(self) -> str:
        return self.key

    @property
    def declared(self) -> Kind:
        return KINDS[self.kind]

    @property
    def words(self) -> str:
        names = {
            mention.role: mention.player.name if mention.player else gettext("Deleted player")
            for mention in self.mentions.all()
        }
        return self.declared.words(self.arguments | names)

    @property
    def seconds_fresh(self) -> int:
        """For how much longer it is worth a push or a mail."""
        if self.read or self.withdrawn or self.kind not in KINDS:
            return 0
        left = self.created_at + self.declared.fresh_for - timezone.now()
        return max(0, int(left.total_seconds()))


class Mention(models.Model):
    """A player whom a notification names."""

    notification = models.ForeignKey(Notification, models.CASCADE, related_name="mentions")
    role = models.CharField(max_length=40)
    player = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return self.role


class Preferences(models.Model):
    user = models.OneToOneField(User, models.CASCADE, related_name="+")
    mail = models.BooleanField(default=False)
    # Entries such as "push:turn", for the kinds that the player has switched off.
    muted = models.JSONField(default=list)
    # Mail is written with no request at hand, so these are noted on opting in.
    origin = models.CharField(max_length=300, blank=True)
    language = models.CharField(max_length=8, blank=True)
    unsubscribe_token = models.CharField(max_length=40, unique=True, default=new_token)

    def __str__(self) -> str:
        return f"Notifications of {self.user_id}"

    @classmethod
    def of(cls, user_id: int) -> "Preferences":
        """The defaults are not stored until the player changes something."""
        return cls.objects.filter(user=user_id).first() or cls(user_id=user_id)

    def wants(self, channel: str, kind: Kind) -> bool:
        return bool(getattr(kind, channel)) and f"{channel}:{kind.name}" not in self.muted


class Device(models.Model):
    """A browser's push subscription."""

    user = models.ForeignKey(User, models.CASCADE, related_name="devices")
    endpoint = models.CharField(max_length=2000, unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    # The browser keeps it in a cookie, which outlives the session that signing in replaces.
    token = models.CharField(max_length=40, unique=True, default=new_token)
    label = models.CharField(max_length=40, blank=True)
    language = models.CharField(max_length=8)
    # Its service would not take the last push. It shows as off, until one gets through.
    refused = models.BooleanField(default=False)
    # The service has asked, by Retry-After, to be left alone until then.
    paused_until = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=timezone.now)
    renewed_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.label or gettext("A browser")


class Push(models.Model):
    """A push that is still owed. Whoever deletes the row sends it."""

    notification = models.ForeignKey(Notification, models.CASCADE, related_name="+")
    device = models.ForeignKey(Device, models.CASCADE, related_name="+")
    failures = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"Push {self.pk}"
