from django.db import models
from django.utils import timezone

from accounts.models import User

FIRST_RATING = 1000


class MadePuzzle(models.Model):
    """A puzzle that the site's owner made. Those that come with the site stay in their file."""

    code = models.CharField(max_length=12, unique=True)
    rating = models.SmallIntegerField(db_index=True)
    data = models.JSONField()

    def __str__(self) -> str:
        return self.code


class Attempt(models.Model):
    """A player's first answer to a puzzle. Later ones are not kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="puzzle_attempts")
    puzzle = models.CharField(max_length=12)
    puzzle_rating = models.SmallIntegerField()
    move = models.CharField(max_length=20)
    solved = models.BooleanField()
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "puzzle"], name="one_first_attempt")]

    def __str__(self) -> str:
        return f"{self.puzzle}: {self.move}"


class Learner(models.Model):
    """What a player's attempts add up to, and whether they are done with the lesson."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="learner")
    had_lesson = models.BooleanField(default=False)
    rating = models.SmallIntegerField(default=FIRST_RATING)
    tried = models.PositiveIntegerField(default=0)
    solved = models.PositiveIntegerField(default=0)
    streak = models.PositiveIntegerField(default=0)
    best_streak = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return str(self.rating)
