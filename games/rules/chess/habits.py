"""The mistakes that a player of chess may repeat, by the reasons that the judge gives."""

from games.engine.habits import Habit, Habits, Reason
from games.engine.texts import N_

HABITS = Habits(
    faults=(
        Habit(
            N_("You leave pieces and pawns to be taken."),
            Reason(["This loses"]),
            N_("Before each move, look at every capture that the rival will have."),
        ),
        Habit(
            N_("You miss chances to win material."),
            Reason(["could have been won"]),
            N_("After the rival's move, look for what it has left undefended."),
        ),
        Habit(
            N_("You overlook threats of mate."),
            Reason(["This allows mate", "This allows a forced mate"]),
            N_("Before each move, look at every check that the rival will have."),
        ),
        Habit(
            N_("You miss mates."),
            Reason(["There was mate", "There was a forced mate"]),
            N_("When the rival's king has little room, try every check."),
        ),
        Habit(
            N_("You let a better game end in a draw."),
            Reason(["This is stalemate", "This draws by"]),
            N_("When you are winning, leave the rival a move and do not repeat the position."),
        ),
    )
)
