"""One checker moved by one die."""

from typing import NamedTuple

from games.engine.texts import N_
from games.rules.nardy.position import BAR, HEAD, HOME, OFF, Position, across

SHORTCUTS = (6, 1)
"""In quick nardy, the dice that lead from the head to the points of the same numbers."""
RIVALS_ALONE = tuple(across("quick", point) for point in SHORTCUTS)

NO_CHECKER = N_("You have no checker at %(origin)s.")
ENTER_FIRST = N_("Enter your checker from the bar first.")
TAKE_SHORTCUT = N_("While your head holds a checker, a 6 must be played 24/6 and a 1 as 24/1.")
HEAD_RULE = N_("No more checkers may leave the head this turn.")
NOT_ALL_HOME = N_("Bring all your checkers home before bearing off.")
HIGHER_FIRST = N_("A larger die bears off only from your highest point.")
HELD = N_("The rival holds point %(target)s.")
RESERVED = N_("Point %(target)s is for the rival's checkers alone.")


class Step(NamedTuple):
    origin: int
    target: int
    die: int

    def __str__(self) -> str:
        return f"{point_name(self.origin)}/{point_name(self.target)}"


def point_name(point: int) -> str:
    return "bar" if point == BAR else "off" if point == OFF else str(point)


def step_from(variant: str, origin: int, die: int) -> Step:
    if variant == "quick" and origin == HEAD and die in SHORTCUTS:
        return Step(origin, die, die)
    return Step(origin, max(OFF, origin - die), die)


def counts_against_head(variant: str, step: Step) -> bool:
    return variant != "short" and step.origin == HEAD and step.target == HEAD - step.die


def obstacle(position: Position, step: Step, head_is_open: bool) -> str | None:
    """Why the step cannot be made, as a message that may name its `origin` and `target`."""
    variant, own, _ = position
    origin, target, die = step
    if not own[origin]:
        return NO_CHECKER
    if own[BAR] and origin != BAR:
        return ENTER_FIRST
    if variant == "quick" and die in SHORTCUTS and own[HEAD] and origin != HEAD:
        return TAKE_SHORTCUT
    if not head_is_open and counts_against_head(variant, step):
        return HEAD_RULE
    if target != OFF:
        return closure(position, target)
    if any(own[HOME + 1 :]):
        return NOT_ALL_HOME
    return HIGHER_FIRST if die > origin and any(own[origin + 1 :]) else None


def closure(position: Position, point: int) -> str | None:
    """Why the player cannot land on the point."""
    if position.variant == "quick" and point in RIVALS_ALONE:
        return RESERVED
    holders = position.rival[across(position.variant, point)]
    return HELD if holders >= (2 if position.variant == "short" else 1) else None


def hits(position: Position, step: Step) -> bool:
    return step.target != OFF and position.rival[across(position.variant, step.target)] == 1


def after(position: Position, step: Step) -> Position:
    own, rival = list(position.own), position.rival
    own[step.origin] -= 1
    own[step.target] += 1
    if hits(position, step):
        struck = list(rival)
        struck[across(position.variant, step.target)] = 0
        struck[BAR] += 1
        rival = tuple(struck)
    return Position(position.variant, tuple(own), rival)
