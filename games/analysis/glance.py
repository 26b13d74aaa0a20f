"""What a result's story is told from where a review would take seconds: a chart, and the luck."""

from collections.abc import Sequence

from games.analysis import report
from games.analysis.marks import Mark
from games.engine.entries import Act
from games.engine.game import Json

KEY_ENDING = "-glance"
"""It is an analysis of its own, so that it stands while the review is being made."""


def is_glance(key: str) -> bool:
    return key.endswith(KEY_ENDING)


def of_seat(marks: Sequence[Mark], judge: Json, log: Sequence[Json], seat: int) -> Json:
    """Like the seat's review, but its moves have no grades, and it has no accuracy."""
    found = report.of_seat(marks, judge, seat, len(log[-1]["places"]))
    found["moves"] = [{"grade": None} for entry in log if _is_own(entry, seat)]
    if not judge["splits_luck"]:
        found["chances"] = _in_hindsight(found["chances"], log, seat)
    return found


def _is_own(entry: Json, seat: int) -> bool:
    return "move" in entry and entry["seat"] == seat and "by" not in entry


def _in_hindsight(
    chances: Sequence[tuple[int, float]], log: Sequence[Json], seat: int
) -> list[tuple[int, float]]:
    """A small search sees a gain late. Whoever moves could count on what their move then brought,
    so the step goes back to the move that allowed it."""
    chart = list(chances[-1:])
    for at, chance in reversed(chances[:-1]):
        next_at, later = chart[-1]
        between = log[at + 1 : next_at + 1]
        if "move" in log[next_at] and not any(e.get("table") == Act.UNDO for e in between):
            chart.append((at, (max if log[next_at]["seat"] == seat else min)(chance, later)))
        else:
            chart.append((at, chance))
    return chart[::-1]
