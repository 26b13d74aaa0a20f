"""Whom a player follows, and who may challenge them."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User


class Follow(models.Model):
    follower = models.ForeignKey(User, models.CASCADE, related_name="follows", db_index=False)
    followed = models.ForeignKey(User, models.CASCADE, related_name="followers")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["follower", "followed"], name="one_follow")]

    def __str__(self) -> str:
        return f"{self.follower_id} follows {self.followed_id}"


class Challengers(models.TextChoices):
    ANYBODY = "anybody", _("Anybody")
    REGISTERED = "registered", _("Registered players")
    FOLLOWED = "followed", _("Those I follow")
    NOBODY = "nobody", _("Nobody")


class Privacy(models.Model):
    """A player who has chosen nothing has no row."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    challengers = models.CharField(max_length=10, choices=Challengers, default=Challengers.ANYBODY)

    def __str__(self) -> str:
        return f"Privacy of {self.user_id}"

    @classmethod
    def of(cls, user: User) -> "Privacy":
        return cls.objects.filter(user=user).first() or cls(user=user)
