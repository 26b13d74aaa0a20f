"""One seat's review, worked out from the marks of the whole game."""

from collections.abc import Sequence
from statistics import fmean

from games.analysis.marks import DIGITS, Judged, Mark
from games.engine.game import Json

SHOWN = ("move", "best", "cost", "grade", "move_words", "best_words", "reason", "legal")


def accuracy(marks: Sequence[Mark], seat: int) -> int | None:
    """In per cent, or None for a seat that never had a choice of its own."""
    chosen = [move["accuracy"] for _at, move in _moves(marks, seat) if move["grade"] != "forced"]
    return round(100 * fmean(chosen)) if chosen else None


def of_seat(marks: Sequence[Mark], judge: Json, seat: int, seats: int) -> Json:
    left = next((at for at, mark in enumerate(marks) if mark.get("left") == seat), len(marks))
    # A bot may play a leaver's cards to the end, but the chance is no longer theirs.
    chances = [
        [at, mark["chances"][seat] if at < left or "places" in mark else 0.0]
        for at, mark in enumerate(marks)
        if "chances" in mark
    ]
    moves = _moves(marks, seat)
    report = {
        "seat": seat,
        "judge": {name: judge[name] for name in ("name", "title", "version")},
        "accuracy": accuracy(marks, seat),
        "moves": [
            {"at": at} | {name: value for name, value in move.items() if name in SHOWN}
            for at, move in moves
        ],
        "chances": chances,
        "split": None,
    }
    if judge["splits_luck"] and chances:
        start, result = 1 / seats, chances[-1][1]
        luck = sum(mark["luck"][seat] for mark in marks[:left] if "luck" in mark)
        # The chance that was still there when the seat resigned was given up, not taken away.
        held = [start, *(chance for at, chance in chances if at < left)]
        given_up = sum(
            before - after
            for before, (at, after) in zip(held, chances, strict=False)
            if marks[int(at)].get("conceded") == seat
        )
        given_up += held[-1] if left < len(marks) else 0
        skill = sum(move["gain"] for _at, move in moves) - given_up
        parts = {"start": start, "result": result, "luck": luck, "skill": skill}
        parts["rivals"] = result - start - luck - skill
        report["split"] = {name: round(part, DIGITS) for name, part in parts.items()}
    return report


def _moves(marks: Sequence[Mark], seat: int) -> list[tuple[int, Judged]]:
    judged = ((at, mark["judged"]) for at, mark in enumerate(marks) if "judged" in mark)
    return [(at, move) for at, move in judged if move["seat"] == seat]
