"""The review of a finished game: what each move cost, and how much of the result was luck."""

from collections.abc import Sequence
from math import exp
from random import Random

from games.engine.game import Json
from games.rules.kon import bots, odds, turns
from games.rules.kon.expert.judge import expert, share_of_victory
from games.rules.kon.expert.table import action_of
from games.rules.kon.review import luck, words
from games.rules.kon.state import KonState, living
from games.rules.kon.view import view_of

LISTS = ("moves", "marks", "chances", "turning_points")
TURNING_POINTS = 3
SMALLEST_SWING = 0.01
STRICTNESS = 12
"""A move that gives up 6% of what its round decides is half accurate."""
DIGITS = 4
PAR = "medium"
"""Skill is counted against this bot's choice in the same position. A bare sum of costs would
punish a good player for lasting into the rounds where more is at stake."""


class KonReviewer:
    def judge_round(self, steps: Sequence[tuple[int, KonState, Json]], seat: int) -> Json:
        judged: Json = {key: [] for key in LISTS} | {"luck": 0.0, "skill": 0.0}
        if not steps or seat not in living(steps[0][1]):
            return judged
        before = luck.chances(steps[0][1])
        for index, state, entry in steps:
            if entry.get("seat") == seat:
                move, mark, gain = judge_move(state, seat, entry["move"])
                judged["moves"].append({"at": index, **move})
                judged["marks"].append(mark)
                judged["skill"] += gain
            following, events = luck.after(state, entry)
            now, expected = luck.chances(following), luck.expected(state, entry, following)
            if expected is not None:
                judged["luck"] += now[seat] - expected[seat]
            judged["chances"].append([index, round(now[seat], DIGITS)])
            swings = [new - old for new, old in zip(now, before, strict=True)]
            if abs(swings[seat]) >= SMALLEST_SWING and events:
                judged["turning_points"].append(
                    {"at": index, "round": following["round"], "swing": round(swings[seat], DIGITS)}
                    | words.story(state, following, events, seat, swings)
                )
            before = now
        judged["turning_points"] = _greatest(judged["turning_points"])
        return judged

    def sum_up(self, rounds: Sequence[Json], places: Sequence[int], seat: int) -> Json:
        moves, marks, chances, turning_points = (
            [item for judged in rounds for item in judged[key]] for key in LISTS
        )
        start, result = 1 / len(places), share_of_victory(places, seat)
        fortune = round(sum(judged["luck"] for judged in rounds), DIGITS)
        # Chances that were still there when the seat resigned were given up, not taken away.
        resigned = chances[-1][1] if chances and not result else 0.0
        skill = round(sum(judged["skill"] for judged in rounds) - resigned, DIGITS)
        return {
            "moves": moves,
            "chances": chances,
            "turning_points": _greatest(turning_points),
            "accuracy": round(100 * sum(marks) / len(marks)) if marks else 100,
            "start": start,
            "result": result,
            "luck": fortune,
            "skill": skill,
            "rivals": result - start - fortune - skill,
        }


def judge_move(state: KonState, seat: int, move: str) -> tuple[Json, float, float]:
    """The move beside the expert's, its accuracy from 0 to 1, and its gain over par."""
    view, legal = view_of(state, seat), turns.legal(state, seat)
    advice = expert().advise(view, legal)
    gain = advice.costs[bots.choose(PAR, view, legal, Random(0))] - advice.costs[move]
    best = move if action_of(move) == action_of(advice.move) else advice.move
    judged = {
        "round": view["round"],
        "move": move,
        "best": best,
        "cost": round(advice.costs[move], DIGITS),
        "sum": view["sums"][seat],
        "risk": round(odds.collapse_risk(view), DIGITS),
        "move_text": words.move_text(move, seat),
        "best_text": words.move_text(best, seat),
    }
    return judged, exp(-STRICTNESS * advice.costs[move] / advice.stake), gain


def _greatest(points: list[Json]) -> list[Json]:
    greatest = sorted(points, key=lambda point: -abs(point["swing"]))[:TURNING_POINTS]
    return sorted(greatest, key=lambda point: point["at"])
