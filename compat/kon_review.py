"""The first release's `Reviewer` of Kon, over today's judge."""

from collections.abc import Sequence
from math import exp

from compat.kon_stories import story
from games.engine.game import Json
from games.rules.kon import odds
from games.rules.kon.expert.judge import share_of_victory
from games.rules.kon.review import KonJudge, luck
from games.rules.kon.state import KonState, living
from games.rules.kon.view import view_of

LISTS = ("moves", "marks", "chances", "turning_points")
TURNING_POINTS = 3
SMALLEST_SWING = 0.01
DIGITS = 4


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
                    | dict(story(state, following, events, seat, swings))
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


reviewer = property(lambda _game: KonReviewer())


def judge_move(state: KonState, seat: int, move: str) -> tuple[Json, float, float]:
    judge, view = KonJudge(), view_of(state, seat)
    verdict = judge.weigh(state, seat, move)
    judged = {
        "round": view["round"],
        "move": move,
        "best": verdict.best,
        "cost": round(verdict.cost, DIGITS),
        "sum": view["sums"][seat],
        "risk": round(odds.collapse_risk(view), DIGITS),
        "move_text": judge.spell(state, seat, move),
        "best_text": judge.spell(state, seat, verdict.best),
    }
    return judged, exp(-judge.strictness * verdict.cost / verdict.stake), verdict.par - verdict.cost


def _greatest(points: list[Json]) -> list[Json]:
    greatest = sorted(points, key=lambda point: -abs(point["swing"]))[:TURNING_POINTS]
    return sorted(greatest, key=lambda point: point["at"])
