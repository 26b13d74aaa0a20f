"""A Kon player's habits, by what they did and what was best."""

from collections.abc import Callable

from games.engine.habits import Decision, Habit, Habits
from games.engine.texts import N_


def _verbs(decision: Decision) -> tuple[str, str]:
    return decision.move.split()[0], decision.best.split()[0]


def _about(verb: str) -> Callable[[Decision], bool]:
    """Where it was played or was due, so that always stopping is not called stopping in time."""
    return lambda decision: verb in _verbs(decision)


def _instead(played: str, better: str) -> Callable[[Decision], bool]:
    """Each is one verb or several."""

    def covers(decision: Decision) -> bool:
        move, best = _verbs(decision)
        return move in played.split() and best in better.split()

    return covers


HABITS = Habits(
    strengths=(
        Habit(N_("You know when to stop."), _about("stop")),
        Habit(N_("You choose the moment for a throw well."), _about("throw")),
        Habit(N_("You build well with the cards in your hand."), _about("play")),
        Habit(N_("You judge well when to flip."), _about("flip")),
        Habit(N_("You use your sixes well."), _about("rollback")),
    ),
    faults=(
        Habit(
            N_("You stop too early."),
            _instead("stop", "flip play throw rollback"),
            N_("Before you stop, see what the rivals need to pass you."),
        ),
        Habit(
            N_("You go on when it is time to stop."),
            _instead("flip play throw rollback", "stop"),
            N_("A stopped tower can neither collapse nor be toppled."),
        ),
        Habit(
            N_("You miss the moment for a throw."),
            _instead("flip play stop rollback", "throw"),
            N_("Each turn, add your highest card to each rival's tower."),
        ),
        Habit(
            N_("You throw a card when another move is better."),
            _instead("throw", "flip play stop throw rollback"),
            N_("A throw that topples nothing may only lift the rival."),
        ),
        Habit(
            N_("You flip when a card in your hand is better."),
            _instead("flip", "play rollback"),
            N_("Before a flip, see where each card in your hand would take your tower."),
        ),
        Habit(
            N_("You spend a card from your hand when a flip is better."),
            _instead("play", "flip"),
            N_("While a flip is safe, keep your hand for the finish or for a throw."),
        ),
        Habit(
            N_("You build with the wrong card."),
            _instead("play", "play rollback"),
            N_("Count where the tower will stand, and whether a throw can topple it there."),
        ),
    ),
)
