"""The mistakes that a player of draughts may repeat, by the reasons that the judge gives."""

from games.engine.habits import Habit, Habits, Reason
from games.engine.texts import N_

HABITS = Habits(
    faults=(
        Habit(
            N_("You walk into captures."),
            Reason(["This allows a capture", "This loses"]),
            N_("Before each move, see what the rival gains by giving you a piece."),
        ),
        Habit(
            N_("You miss chances to win a piece."),
            Reason(["could have been won"]),
            N_("Capturing is compulsory, so look for a piece to give for two."),
        ),
        Habit(
            N_("You let the rival through to a king."),
            Reason(["lets the rival get a king"]),
            N_("Do not hurry to open your last row."),
        ),
        Habit(
            N_("You miss the way to a king."),
            Reason(["a way to a king"]),
            N_("Look for the side where the rival has few defenders."),
        ),
    )
)
