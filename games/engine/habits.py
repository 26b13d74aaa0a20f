"""What a game can say of a player's habits, from the moves that its judge has graded."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from games.engine.texts import N_

OPENING_MOVES = 10
AHEAD, BEHIND = 0.65, 0.35


@dataclass(frozen=True)
class Decision:
    """One of a player's own moves that was not forced."""

    move: str
    best: str
    reasons: Sequence[str]
    """The judge's messages about a mistake, in English and without their details."""
    number: int
    """Among the player's moves in this game, from 1."""
    chance: float
    """The player's winning chance before it."""
    follows_mistake: bool
    """The move before it was a rival's mistake."""


@dataclass(frozen=True)
class Habit:
    """A kind of decision, and what to tell a player who keeps getting it right, or wrong."""

    text: str
    covers: Callable[[Decision], bool]
    advice: str = ""


@dataclass(frozen=True)
class Reason:
    """Covers the mistakes whose reason has one of these phrases. Stored reviews keep the wording
    of their day, so a phrase stays when its message is reworded."""

    phrases: Sequence[str]

    def __call__(self, decision: Decision) -> bool:
        return any(phrase in text for text in decision.reasons for phrase in self.phrases)


def _in_opening(decision: Decision) -> bool:
    return decision.number <= OPENING_MOVES


def _when_ahead(decision: Decision) -> bool:
    return decision.chance >= AHEAD


COMMON_STRENGTHS = (
    Habit(N_("You make the most of a rival's mistake."), lambda each: each.follows_mistake),
    Habit(N_("You play accurately when you are ahead."), _when_ahead),
    Habit(N_("You defend well when you are behind."), lambda each: each.chance <= BEHIND),
    Habit(N_("You begin your games well."), _in_opening),
)
COMMON_FAULTS = (
    Habit(
        N_("You go wrong when you are ahead."),
        _when_ahead,
        N_("With a lead, ask first what the rival can still hope for."),
    ),
    Habit(
        N_("You go wrong in the first ten moves."),
        _in_opening,
        N_("Give the first moves as much thought as the later ones."),
    ),
)
"""Told only when none of the game's own faults repeats."""


@dataclass(frozen=True)
class Habits:
    faults: Sequence[Habit] = ()
    strengths: Sequence[Habit] = COMMON_STRENGTHS
