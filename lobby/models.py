"""What players have asked of the lobby."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.models import Table


class Search(models.Model):
    """A place in the ranked queue. A player has at most one."""

    user = models.OneToOneField(User, models.CASCADE, related_name="search")
    game = models.CharField(max_length=16)
    preset = models.CharField(max_length=16)
    # Zero is any number, and an empty clock is the game's usual one.
    seats = models.PositiveSmallIntegerField()
    clock = models.CharField(max_length=8, blank=True, default="")
    rating = models.IntegerField()
    # Whose search this player tapped. The two suit each other whatever their ratings.
    rival = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    open_to_guests = models.BooleanField(default=True)
    created_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now)

    # The players of a company share one `call` while they are asked whether they will play.
    call = models.CharField(max_length=16, blank=True, default="")
    call_size = models.PositiveSmallIntegerField(default=0)
    call_is_ranked = models.BooleanField(default=True)
    called_at = models.DateTimeField(null=True)
    notified = models.BooleanField(default=False)
    table = models.ForeignKey(Table, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return f"{self.user_id} for {self.game}"


class Ending(models.TextChoices):
    SEATED = "seated", _("Found a game")
    GAVE_UP = "gave_up", _("Gave up")
    # They searched again on other terms, or began another game with people.
    SWITCHED = "switched", _("Chose another game")


class EndedSearch(models.Model):
    """How long a search lasted, and not whose it was. `ladder.waits.KEPT` is how long it stays."""

    ended_at = models.DateTimeField(db_index=True)
    seconds = models.PositiveIntegerField()
    end = models.CharField(max_length=8, choices=Ending)

    def __str__(self) -> str:
        return f"{self.seconds} s, {self.end}"


class CallRequest(models.Model):
    """A player's wish to be told when somebody comes to play a game or, without one, any."""

    user = models.ForeignKey(User, models.CASCADE, related_name="call_requests", db_index=False)
    game = models.CharField(max_length=16, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "game"], name="one_call_request")]

    def __str__(self) -> str:
        return f"{self.user_id} for {self.game or 'any game'}"


class SpectatorConsent(models.Model):
    """A player's consent to have their games listed for spectators."""

    user = models.OneToOneField(
        User, models.CASCADE, primary_key=True, related_name="spectator_consent"
    )

    def __str__(self) -> str:
        return str(self.user_id)
