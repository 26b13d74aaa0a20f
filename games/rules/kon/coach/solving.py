"""Judging the answer to a puzzle."""

from dataclasses import dataclass
from random import Random

from games.engine.events import visible
from games.engine.game import Json, View
from games.rules.kon import turns
from games.rules.kon.coach import reasons
from games.rules.kon.coach.playouts import imagine
from games.rules.kon.expert.table import action_of
from games.rules.kon.view import view_of


@dataclass(frozen=True)
class Verdict:
    solved: bool
    reasons: list[Json]
    after: Json | None
    """The `view` and `events` after a right move, where the puzzle's view settles them."""


def legal(view: View) -> list[str]:
    return turns.legal(imagine(view, Random(0)), view["seat"])


def judge(view: View, best: str, move: str) -> Verdict:
    """A card of the same rank is as right as the best. An illegal move gets the rules' refusal."""
    state, seat = imagine(view, Random(0)), view["seat"]
    events = turns.play(state, seat, move)
    if action_of(move) != action_of(best):
        return Verdict(False, reasons.compare(view, legal(view), move, best), None)
    # A flip's card is luck, and a round's gains need the stacks that it began with.
    is_settled = move != "flip" and state["summary"] is None
    after = {"view": view_of(state, seat), "events": visible(events, seat)}
    return Verdict(True, reasons.explain(view, move), after if is_settled else None)
