"""The first release's way to review a game: for one seat, a round at a time."""

from collections.abc import Sequence
from typing import Any, Protocol

from games.engine import registry
from games.engine.game import Json

SECONDS_A_CALL = 0.8
NOTABLE_COST = 0.0005
Step = tuple[int, Any, Json]


class Reviewer(Protocol):
    """Judges a finished game for one seat, a round at a time so that progress can be shown."""

    def judge_round(self, steps: Sequence[tuple[int, Any, Json]], seat: int) -> Json:
        """Each step is a move's or shuffle's log index, the state before it, and its entry."""

    def sum_up(self, rounds: Sequence[Json], places: Sequence[int], seat: int) -> Json: ...


no_reviewer = property(lambda _game: None)


def judge_round(name: str, rules: int, steps: Sequence[Step], seat: int) -> Json:
    game: Any = registry.find(name, rules)
    reviewer: Reviewer = game.reviewer
    return reviewer.judge_round(steps, seat)


def advance(table: Any, seat: Any) -> Any:
    """One call now makes the whole review."""
    # The protocol above is imported by programs that have no Django.
    from games.models import Review
    from games.tables import history

    if review := Review.objects.filter(seat=seat, result__isnull=False).first():
        return review
    rounds: dict[int, list[Step]] = {}
    game, before = table.engine, None
    for move, position in history.walk(table):
        if move and "table" not in move.entry:
            step = (move.index, before, move.entry)
            rounds.setdefault(game.round(position["game"]), []).append(step)
        before = position["game"]
    judged = [game.reviewer.judge_round(steps, seat.index) for steps in rounds.values()]
    places = [other.place or 0 for other in table.seats.all()]
    made = {"result": game.reviewer.sum_up(judged, places, seat.index), "round_count": len(rounds)}
    return Review.objects.update_or_create(made | {"rounds": []}, seat=seat)[0]
