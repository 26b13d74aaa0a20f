"""A finished game in a few words: what decided it, and the moment at which it turned.

The sentences address nobody, so that they serve a spectator and a shared picture as well.
"""

from collections.abc import Sequence
from itertools import accumulate, groupby
from statistics import median
from typing import NamedTuple, TypedDict

from django.utils.translation import gettext as _

from games.analysis.marks import NO_DECISIONS, in_force
from games.engine.entries import Act
from games.engine.game import Json
from games.models import Table
from games.tables.characters import looks_of
from games.tables.wording import sentences

MUCH_LUCK = 0.15
MUCH_SKILL = 0.05
"""Smaller than luck's, because a game's moves decide less than its cards or dice do."""
NEARLY_LOST, NEARLY_WON = 0.2, 0.8
FATAL_COST = 0.25
FEWEST_MOVES = 3
LEAST_TURN = 0.05
GIVING_UP = (Act.RESIGN, Act.LEAVE, Act.FLAG, Act.ABANDON, Act.NO_SHOW)


class Moment(TypedDict):
    place: int
    """The replay's place just after it."""
    title: str
    text: str


class Story(TypedDict):
    sentence: str
    moment: Moment | None


class Swing(NamedTuple):
    at: int
    before: float
    after: float


def of_review(table: Table, log: Sequence[Json], review: Json) -> Story:
    """For the seat whose review it is, or whose glance."""
    told, swing = plot(log, review)
    return {"sentence": told, "moment": _worded(table, log, swing) if swing else None}


def plot(log: Sequence[Json], review: Json) -> tuple[str, Swing | None]:
    seat = review["seat"]
    gave_up = (
        at for at, e in enumerate(log) if e.get("table") in GIVING_UP and e.get("seat") == seat
    )
    left = next(gave_up, None)
    standing = set(in_force(log))
    played = [
        (at, chance)
        for at, chance in review["chances"]
        if (at in standing or "chance" in log[at]) and (left is None or at < left)
    ]
    places = log[-1]["places"]
    start, result = 1 / len(places), (places[seat] == 1) / places.count(1)
    if split := review.get("split"):
        start, result = split["start"], split["result"]
    swing = turning_swing(start, played, result)
    chances = [chance for _at, chance in played]
    told = sentence(review, chances, result, has_left=left is not None)
    # Nothing has turned in a game that somebody gave up before there was anything to tell.
    if not told and any(entry.get("table") in GIVING_UP for entry in log):
        swing = None
    return told, swing


def without_judge(table: Table) -> Story:
    """A game that has no judge may still name its turning moment."""
    events = list(table.moves.order_by("index").values_list("events", flat=True))
    found = table.engine.turning_moment(events)
    if found is None:
        return {"sentence": "", "moment": None}
    at, words = found
    names = [look.name for look in looks_of(table.seats.select_related("user"))]
    text = sentences([words], names)
    return {"sentence": "", "moment": {"place": at + 1, "title": _("Turning point"), "text": text}}


def turning_swing(
    start: float, chances: Sequence[tuple[int, float]], result: float
) -> Swing | None:
    """The longest step towards the result that was never given back."""
    gaps = [abs(chance - result) for _at, chance in chances]
    widest_later = list(accumulate(reversed(gaps), max))[::-1]
    befores = [start, *(chance for _at, chance in chances)]
    steps = [
        (abs(before - result) - later, Swing(at, before, after))
        for before, (at, after), later in zip(befores, chances, widest_later, strict=False)
    ]
    length, swing = max(steps, default=(0.0, None))
    return swing if length >= LEAST_TURN else None


def sentence(review: Json, chances: Sequence[float], result: float, has_left: bool) -> str:
    """`result` is the seat's share of the victory. A game of a few moves says nothing."""
    chosen = [move for move in review["moves"] if move["grade"] not in NO_DECISIONS]
    if len(chosen) < FEWEST_MOVES or not chances:
        return ""
    if has_left and not result and chances[-1] > NEARLY_LOST:
        message = _("It ended early, with a %(chance)s%% chance of winning still there.")
        return message % {"chance": round(100 * chances[-1])}
    if review["accuracy"] is None:
        # A glance weighs no move, so it neither praises nor blames the seat's own play.
        if split := review["split"]:
            return _by_the_luck(split["luck"], result - split["start"])
        return _reversal(chances, result) or _by_the_chart(chances, result)
    # The first release's reviews did not grade their mistakes.
    mistakes = [move for move in chosen if move["grade"] in ("mistake", "blunder", "ungraded")]
    if split := review["split"]:
        if result == split["start"]:
            return _("A close game, played with %(accuracy)s%% accuracy.") % review
        played_well = split["skill"] >= MUCH_SKILL or not mistakes
        tell = _won_with_luck if result > split["start"] else _lost_with_luck
        return tell(split["luck"], split["skill"], played_well)
    return _reversal(chances, result) or _without_luck(mistakes, result) % review


def _by_the_chart(chances: Sequence[float], result: float) -> str:
    if result == 0.5:
        return _("A close game: neither side got the better of it.")
    if median(abs(chance - result) for chance in chances) < NEARLY_LOST:
        return _("The winner took a clear lead early.")
    return _("The outcome was long in doubt.")


def _by_the_luck(luck: float, gain: float) -> str:
    """`gain` is the result less the chance at the start: none in a draw, or in a middle place."""
    if gain and luck / gain > 0.5:
        return _("Luck did much for this win.") if gain > 0 else _("It was mostly bad luck.")
    if luck <= -MUCH_LUCK and gain >= 0:
        return _("A win in spite of bad luck.") if gain else _("No defeat, in spite of bad luck.")
    if luck >= MUCH_LUCK and gain <= 0:
        if gain:
            return _("The luck was good, but the other side played better.")
        return _("Luck helped to avoid a defeat.")
    if gain > 0:
        return _("The play won this game, more than luck did.")
    if gain < 0:
        return _("The other side's play decided this game, more than luck did.")
    return _("Luck was about even, and so was the play.")


def _won_with_luck(luck: float, skill: float, played_well: bool) -> str:
    if luck <= -MUCH_LUCK:
        return _("A win in spite of bad luck.")
    if played_well:
        if luck > max(skill, MUCH_SKILL):
            return _("Luck helped, and good play made the most of it.")
        return _("Good play won this game, more than luck did.")
    if luck >= MUCH_LUCK and luck > skill:
        return _("This win owes more to luck than to the play.")
    return _("Luck was about even, and mistakes on the other side settled it.")


def _lost_with_luck(luck: float, skill: float, played_well: bool) -> str:
    if luck <= -MUCH_LUCK and luck < skill:
        if played_well:
            return _("Well played: it was the luck that was missing.")
        return _("Bad luck cost more than the mistakes did.")
    if skill <= -MUCH_SKILL and not played_well:
        return _("Mistakes decided this game, more than luck did.")
    if luck >= MUCH_LUCK:
        return _("The luck was good, but the other side played better.")
    return _("Luck was about even, and the other side played better.")


def _reversal(chances: Sequence[float], result: float) -> str:
    figures = {"lowest": round(100 * min(chances)), "highest": round(100 * max(chances))}
    if result and min(chances) < NEARLY_LOST:
        return _("A game saved: the chance had fallen to %(lowest)s%%.") % figures
    if result < 1 and max(chances) > NEARLY_WON:
        return _("The win was near: the chance had reached %(highest)s%%.") % figures
    return ""


def _without_luck(mistakes: Sequence[Json], result: float) -> str:
    if result == 1:
        if mistakes:
            return _("A win in spite of mistakes, with %(accuracy)s%% accuracy.")
        return _("A clean win: no serious mistake, and %(accuracy)s%% accuracy.")
    if result:
        return _("A close game, played with %(accuracy)s%% accuracy.")
    if not mistakes:
        return _("No serious mistake, and %(accuracy)s%% accuracy: small things decided it.")
    costs = sorted(move["cost"] for move in mistakes)
    if costs[-1] >= max(FATAL_COST, sum(costs[:-1])):
        return _("One move lost this game; the accuracy was %(accuracy)s%%.")
    return _("The mistakes added up; the accuracy was %(accuracy)s%%.")


def _worded(table: Table, log: Sequence[Json], swing: Swing) -> Moment:
    text = _("Chance: %(before)s%% → %(after)s%%")
    if table.engine.sides:
        turns = len(list(groupby(log[at]["seat"] for at in in_force(log[: swing.at + 1]))))
        title = _("Turning point: move %(number)s") % {"number": max(1, (turns + 1) // 2)}
    else:
        begun = table.rounds.filter(length__lte=swing.at + 1).latest("length")
        title = _(table.engine.turning_round) % {"number": begun.number}
        # The replay shows an empty table there, which would not explain itself.
        if begun.length == swing.at + 1 and "chance" in log[swing.at]:
            text = _("The deal: chance %(before)s%% → %(after)s%%")
    figures = {"before": round(100 * swing.before), "after": round(100 * swing.after)}
    return {"place": swing.at + 1, "title": title, "text": text % figures}
