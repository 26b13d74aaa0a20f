"""Searches for rivals, and what else players have asked of the lobby."""

from typing import TypedDict

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.models import Table
from tournaments.models import Tournament


class Proposal(TypedDict):
    """The table that a question is about."""

    game: str
    preset: str
    clock: str
    people: int
    bots: int
    ranked: bool
    host: int | None
    """Who took the offer of bots, and so asks the others to that table."""


class Search(models.Model):
    """A player has at most one. `lobby.search.terms.Terms` explains what it asks for."""

    user = models.OneToOneField(User, models.CASCADE, related_name="search")
    games = models.JSONField(default=list)
    preset = models.CharField(max_length=16)
    seats = models.PositiveSmallIntegerField()
    clock = models.CharField(max_length=8, blank=True, default="")
    ranked_only = models.BooleanField(default=False)
    ratings = models.JSONField(default=dict)
    # Whose search this player tapped. The two suit each other whatever their ratings.
    rival = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    # True once the player has taken the offer of bots, and False once they have declined another's.
    with_bots = models.BooleanField(null=True)
    created_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now)

    # Those who are asked to one table share its id. Without one, the next two mean nothing.
    question = models.CharField(max_length=16, blank=True, default="")
    proposal = models.JSONField(default=dict)
    asked_at = models.DateTimeField(null=True)
    notified = models.BooleanField(default=False)
    table = models.ForeignKey(Table, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return f"{self.user_id} for {', '.join(self.games)}"


class Ending(models.TextChoices):
    SEATED = "seated", _("Found a game")
    GAVE_UP = "gave_up", _("Gave up")
    # They searched again on other terms, or began another game.
    SWITCHED = "switched", _("Chose another game")


class EndedSearch(models.Model):
    """How long a search lasted, and not whose it was."""

    ended_at = models.DateTimeField(db_index=True)
    seconds = models.PositiveIntegerField()
    end = models.CharField(max_length=8, choices=Ending)

    def __str__(self) -> str:
        return f"{self.seconds} s, {self.end}"


class CallRequest(models.Model):
    """A player asks to be told when somebody comes to play a game or, without one, any."""

    user = models.ForeignKey(User, models.CASCADE, related_name="call_requests", db_index=False)
    game = models.CharField(max_length=16, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    # Once the player is called, the key of the lobby's row that they were called to.
    arrival = models.CharField(max_length=32, blank=True, default="")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "game"], name="one_call_request")]

    def __str__(self) -> str:
        return f"{self.user_id} for {self.game or 'any game'}"


class GatheringReminder(models.Model):
    """A player asks to be reminded of a tournament or, without one, of the evening's hour."""

    user = models.OneToOneField(User, models.CASCADE, related_name="gathering_reminder")
    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="+")
    starts_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.user_id} at {self.starts_at}"


class SpectatorConsent(models.Model):
    """A player's consent to have their games listed for spectators."""

    user = models.OneToOneField(
        User, models.CASCADE, primary_key=True, related_name="spectator_consent"
    )

    def __str__(self) -> str:
        return str(self.user_id)
