"""The order of games, and what the ladder derives from their logs."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.models import Kind, Table

ALL_TIME = ""


class LadderState(models.Model):
    """The one row whose lock puts games in order, and that says who is rebuilding."""

    counted_through = models.BigIntegerField(default=0)
    rebuilds_wanted = models.PositiveIntegerField(default=0)
    rebuilds_done = models.PositiveIntegerField(default=0)
    rebuilder = models.CharField(max_length=32, blank=True)
    rebuilding_until = models.DateTimeField(null=True)
    # The podiums of all months before this one have been awarded.
    open_month = models.CharField(max_length=7, blank=True, default="", db_default="")

    def __str__(self) -> str:
        return f"Counted through {self.counted_through}"

    @classmethod
    def locked(cls) -> "LadderState":
        return cls.objects.select_for_update().get_or_create(pk=1)[0]

    @property
    def settled(self) -> bool:
        return self.rebuilds_done == self.rebuilds_wanted


class Entry(models.Model):
    """A game's place in the one order in which games count: its `id`."""

    table = models.OneToOneField(Table, models.PROTECT, related_name="entry")
    closing_index = models.PositiveIntegerField()
    annulled = models.BooleanField(default=False)
    # Settled when the game is first counted, so that no later change of presets rewrites it.
    ladder = models.CharField(max_length=32, null=True)  # noqa: DJ001 - "" is unrated
    variant = models.CharField(max_length=100, blank=True, default="")
    computer_ladder = models.CharField(max_length=32, blank=True, default="", db_default="")
    # On that ladder, the game lifts nobody's rating above this.
    ceiling = models.IntegerField(null=True)
    # By seat, as found in the log. Kept so that a rebuild need not read every move again.
    feats = models.JSONField(null=True)

    def __str__(self) -> str:
        return f"Entry {self.pk}"


class Outcome(models.TextChoices):
    WIN = "win", _("Win")
    DRAW = "draw", _("Draw")
    LOSS = "loss", _("Loss")


class Result(models.Model):
    """How one game ended for one player."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="results", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="results", db_index=False)
    game = models.CharField(max_length=16)
    kind = models.CharField(max_length=8, choices=Kind)
    ladder = models.CharField(max_length=32, blank=True)
    place = models.PositiveSmallIntegerField(null=True)
    outcome = models.CharField(max_length=4, choices=Outcome)
    left = models.BooleanField()
    team = models.PositiveSmallIntegerField(null=True)
    rating = models.IntegerField(null=True)
    change = models.IntegerField(null=True)
    # The day as an ordinal, and a score that is minus the seconds where time decides.
    day = models.IntegerField(null=True)
    score = models.IntegerField(null=True)
    # Apart from the three above, so that no reader of the people's ladder meets them.
    computer_ladder = models.CharField(max_length=32, blank=True, default="", db_default="")
    computer_rating = models.IntegerField(null=True)
    computer_change = models.IntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entry", "user"], name="one_result")]
        indexes = [
            models.Index(fields=["user", "-entry"], name="results_of_user"),
            models.Index(
                fields=["game", "day", "-score"],
                name="results_of_day",
                condition=models.Q(day__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.user_id} in entry {self.entry_id}"

    @property
    def outcome_name(self) -> str:
        return str(Outcome(self.outcome).label)


class BaseRating(models.Model):
    ladder = models.CharField(_("ladder"), max_length=32)
    period = models.CharField(_("month"), max_length=7, blank=True)
    mu = models.FloatField()
    sigma = models.FloatField()
    shown = models.IntegerField(_("rating"))
    provisional = models.BooleanField(_("provisional"))
    standing = models.IntegerField()
    games = models.PositiveIntegerField(_("games"))
    wins = models.PositiveIntegerField(_("wins"))

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.shown}{'?' if self.provisional else ''}"


class Rating(BaseRating):
    """Against people."""

    user = models.ForeignKey(User, models.CASCADE, related_name="ratings", verbose_name=_("player"))

    class Meta:
        verbose_name = _("ladder")
        verbose_name_plural = _("ratings")
        constraints = [
            models.UniqueConstraint(fields=["ladder", "period", "user"], name="one_rating")
        ]
        indexes = [
            models.Index(fields=["ladder", "period", "-standing", "user"], name="ladder_order")
        ]


class ComputerRating(BaseRating):
    """Against the computer. Guests have these too, but are not listed."""

    user = models.ForeignKey(User, models.CASCADE, related_name="computer_ratings")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["ladder", "period", "user"], name="one_computer_rating")
        ]
        indexes = [
            models.Index(fields=["ladder", "period", "-standing", "user"], name="computer_order")
        ]


class Acquaintance(models.Model):
    """How often two players have lately met on a ladder. `first` has the lower id."""

    ladder = models.CharField(max_length=32)
    first = models.BigIntegerField()
    second = models.BigIntegerField()
    meetings = models.FloatField()
    met_at = models.FloatField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["first", "second", "ladder"], name="one_pair")
        ]

    def __str__(self) -> str:
        return f"{self.first} and {self.second}"


class Tally(models.Model):
    """A player's totals in a game; in a game for one, under one set of options."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tallies", db_index=False)
    game = models.CharField(max_length=16)
    variant = models.CharField(max_length=100, blank=True)
    played = models.PositiveIntegerField()
    won = models.PositiveIntegerField()
    drawn = models.PositiveIntegerField()
    streak = models.PositiveIntegerField()
    best_streak = models.PositiveIntegerField()
    best_seconds = models.PositiveIntegerField(null=True)
    fewest_moves = models.PositiveIntegerField(null=True)
    figures = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "game", "variant"], name="one_tally")
        ]

    def __str__(self) -> str:
        return f"{self.user_id} in {self.game}"


class PlayedDay(models.Model):
    """A day that counts for a player's streak."""

    user = models.ForeignKey(User, models.CASCADE, related_name="played_days", db_index=False)
    day = models.DateField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "day"], name="one_played_day")]

    def __str__(self) -> str:
        return f"{self.user_id} on {self.day}"


class EarnedAward(models.Model):
    """It was earned either in a game, or by a month's ladder."""

    user = models.ForeignKey(User, models.CASCADE, related_name="awards", db_index=False)
    key = models.CharField(max_length=24)
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="awards")
    month = models.CharField(max_length=7, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="one_award")]

    def __str__(self) -> str:
        return f"{self.key} of {self.user_id}"


class AwardProgress(models.Model):
    """What the awards with a goal count; see `ladder.awards.earning.ProgressRow`."""

    user = models.OneToOneField(User, models.CASCADE, related_name="award_progress")
    games = models.PositiveIntegerField()
    tried = models.JSONField()
    days = models.JSONField()
    run = models.JSONField()
    beaten = models.JSONField()

    def __str__(self) -> str:
        return f"Progress of {self.user_id}"
