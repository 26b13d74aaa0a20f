"""The mistakes that a player of ugolki may repeat, by the reasons that the judge gives."""

from games.engine.habits import Habit, Habits, Reason
from games.engine.texts import N_

HABITS = Habits(
    faults=(
        Habit(
            N_("You take a short move when a longer one is there."),
            Reason(["goes further", "gains no ground"]),
            N_("Follow each chain of jumps to its end before you choose."),
        ),
        Habit(
            N_("You leave the rival long jumps."),
            Reason(["leaves the rival the long jump"]),
            N_("The rival jumps over your pieces too, so see what your move opens."),
        ),
        Habit(
            N_("You do not prepare your long jumps."),
            Reason(["prepares the long jump"]),
            N_("A step that builds a chain often gains more than a jump."),
        ),
        Habit(
            N_("You leave pieces behind."),
            Reason(["from the very back", "home corner must be empty"]),
            N_("Bring up the last piece while it has others to jump over."),
        ),
    )
)
