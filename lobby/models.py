"""What players have asked of the lobby."""

from django.db import models
from django.utils import timezone

from accounts.models import User


class Summons(models.Model):
    """A player's wish to be told when somebody comes to play a game or, without one, any."""

    user = models.ForeignKey(User, models.CASCADE, related_name="summonses", db_index=False)
    game = models.CharField(max_length=16, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "game"], name="one_summons")]

    def __str__(self) -> str:
        return f"{self.user_id} for {self.game or 'any game'}"


class OpenDoor(models.Model):
    """A player's consent to have their games listed for spectators."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="open_door")

    def __str__(self) -> str:
        return str(self.user_id)
