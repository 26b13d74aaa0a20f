"""Bots that play by rules of thumb: the lower levels and the styles."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from games.engine.game import View
from games.rules.kon import ending, odds
from games.rules.kon.state import TARGET, points


@dataclass(frozen=True)
class Habit:
    content_with: int
    """The sum to stop on while rivals still play."""
    dares: float
    """The highest risk of a collapse at which it flips by choice."""
    topples: float = 1.0
    """How often it takes the chance to topple a tower."""
    pesters: bool = False
    """Spends cards on rivals even when nothing falls."""
    lapses: float = 0.0
    """How often it overlooks the towers that it has to beat."""


HABITS = {
    "easy": Habit(content_with=16, dares=0.3, topples=0.3, lapses=0.5),
    "medium": Habit(content_with=19, dares=0.15),
    "careful": Habit(content_with=17, dares=0.0, topples=0.5),
    "gambler": Habit(content_with=20, dares=0.65, topples=0.5),
    "bully": Habit(content_with=18, dares=0.15, pesters=True),
}
WORTH_PESTERING = 8


def choose(habit: Habit, view: View, legal: Sequence[str], rng: Random) -> str:
    total, aces = view["sums"][view["seat"]], odds.own_aces(view)
    for card in view["hand"]:
        if card[0] == "A" and odds.is_golden(view, total + points(card), aces + 1):
            return f"play {card}"
    if rng.random() < habit.topples and (topple := _topple(view, legal)):
        return topple
    attentive = rng.random() >= habit.lapses
    short = total < TARGET and ending.needs_ochko(view)
    behind = attentive and (short or not odds.leads_the_stopped(view, total))
    alone = attentive and not odds.rivals(view, "playing")
    fitting = [card for card in view["hand"] if total + points(card) <= TARGET]
    best = max(fitting, key=points, default=None)
    reach = total + points(best) if best else total
    if best and reach == TARGET:
        return f"play {best}"
    if not behind and (alone or total >= habit.content_with):
        return "stop"
    if habit.pesters and (nuisance := _pester(view, legal)):
        return nuisance
    if "flip" in legal and odds.collapse_risk(view) <= habit.dares and reach < TARGET - 1:
        return "flip"
    if best:
        return f"play {best}"
    if behind or odds.collapse_risk(view) <= habit.dares:
        return _last_try(view, legal)
    return "stop"


def _aimed(view: View, legal: Sequence[str], action: str) -> list[tuple[int, int, str]]:
    """The moves of that kind at rivals, each after the rival's sum and the card's points."""
    return [
        (view["sums"][int(words[2])], points(words[1]), move)
        for move in sorted(legal)
        if (words := move.split())[0] == action and int(words[2]) != view["seat"]
    ]


def _topple(view: View, legal: Sequence[str]) -> str | None:
    """The highest tower that can fall, with the smallest card that does it."""
    fatal = [
        (total, -card, move)
        for total, card, move in _aimed(view, legal, "throw")
        if total + card > TARGET
    ]
    return max(fatal)[-1] if fatal else None


def _pester(view: View, legal: Sequence[str]) -> str | None:
    """Roll back a good tower, or push a middling one to where a flip is dangerous."""
    good = [aim for aim in _aimed(view, legal, "rollback") if aim[0] >= 14]
    awkward = [
        (total, card, move)
        for total, card, move in _aimed(view, legal, "throw")
        if total >= WORTH_PESTERING and total + card <= 17
    ]
    return max(good or awkward)[-1] if good or awkward else None


def _last_try(view: View, legal: Sequence[str]) -> str:
    retreats = [f"rollback {card} {view['seat']}" for card in view["hand"] if card[0] == "6"]
    if retreats and odds.collapse_risk(view) > 0.5:
        return retreats[0]
    return "flip" if "flip" in legal else "stop"
