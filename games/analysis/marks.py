"""Putting a record to its game's judge, entry by entry. This runs in the pool, without Django."""

import time
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import exp, inf
from typing import Any, NamedTuple, NotRequired, TypedDict

from games.engine import playback, records
from games.engine.entries import Act
from games.engine.events import visible
from games.engine.game import Json
from games.engine.match import Match
from games.engine.records import BadRecord
from games.engine.review import Judge, Turn, Verdict, Words
from games.engine.texts import Refusal

DIGITS = 4
GRADES = (("blunder", 0.5, 0.02), ("mistake", 0.64, 0.01), ("inaccuracy", 0.8, 0.005))
"""Each with the accuracy below which a move earns it, and the least that the move must cost."""
NO_DECISIONS = ("forced", "routine")
"""The grades of the only legal move and of the only one that comes to mind. Neither is scored."""
AS_GOOD = 0.9
NEGLIGIBLE_COST = 0.002


class Judged(TypedDict):
    seat: int
    move: str
    best: str
    cost: float
    accuracy: float
    gain: float
    """Over an ordinary player's move."""
    grade: str
    """`best`, `good`, or one of `GRADES` or `NO_DECISIONS`."""
    move_words: Words | str
    """A message, or the move in the game's notation."""
    best_words: Words | str
    reason: NotRequired[list[Words]]
    legal: NotRequired[list[str]]
    """For a move that is worth trying again."""


class Mark(TypedDict, total=False):
    """What the judge makes of one entry of the log."""

    chances: list[float]
    luck: list[float]
    judged: Judged
    left: int
    """The seat that gave the game up here."""
    conceded: int
    """The seat that gave up one game of a match here."""
    places: list[int]


class Step(NamedTuple):
    before: Match
    entry: Json
    after: Match


class Piece(NamedTuple):
    judge: Json
    marks: list[Mark]


def steps_of(record: object) -> list[Step]:
    pairs = pairwise(records.replay(record))
    return [Step(earlier[1], entry or {}, after) for earlier, (entry, after, _events) in pairs]


def in_force(log: Sequence[Json]) -> list[int]:
    """The log indices of the moves that were not taken back."""
    moves: list[int] = []
    for at, entry in enumerate(log):
        if "move" in entry:
            moves.append(at)
        elif entry.get("table") == Act.UNDO:
            while moves and log[moves.pop()]["seat"] != entry["seat"]:
                pass
    return moves


def piece(record: Json, start: int = 0, seconds: float = inf, is_glance: bool = False) -> Piece:
    """The marks from entry `start` on, for about so long, and at least one."""
    steps, judge = steps_of(record), judge_of(record)
    deadline, marks = time.monotonic() + seconds, []
    for mark in _marks(judge.glancing() if is_glance else judge, steps, start, is_glance):
        marks.append(mark)
        if time.monotonic() > deadline:
            break
    about = {name: getattr(judge, name) for name in ("name", "title", "version", "splits_luck")}
    opening = records.opening(record)[0]
    about["start"] = judge.shares([1] * opening.seats, opening.teams)[0]
    return Piece(about, marks)


def attempt(record: Json, at: int, move: str) -> Json:
    """The verdict on a move tried in place of entry `at`, and what the board shows after it."""
    steps = steps_of(record)
    if at not in range(len(steps)) or "move" not in steps[at].entry:
        raise BadRecord(Refusal("No move was made at that place in the game."))
    before, seat = steps[at].before, steps[at].entry["seat"]
    try:
        after, events = before.after({"seat": seat, "move": move})
    except Refusal as refusal:
        raise BadRecord(refusal, code="illegal_move") from None
    judge = judge_of(record)
    verdict = judge.weigh(before.state, seat, move)
    return {
        "cost": round(verdict.cost, DIGITS),
        "found": _grade(judge, verdict) == "best",
        "move_words": spelled(judge, before, seat, move),
        "step": playback.shown(after, seat) | {"events": visible(events, seat)},
    }


def is_mistake(grade: str) -> bool:
    return any(grade == name for name, _accuracy, _cost in GRADES)


def judge_of(record: Json) -> Judge[Any]:
    match = records.opening(record)[0]
    judge = match.game.judge()
    if judge is None:
        raise BadRecord(Refusal("This game has no review."))
    return judge.suited_to(match.state)


def _marks(judge: Judge[Any], steps: Sequence[Step], start: int, is_glance: bool) -> Iterator[Mark]:
    log = [step.entry for step in steps]
    turns = {
        at: Turn(steps[at].before.state, log[at]["seat"], log[at]["move"]) for at in in_force(log)
    }
    for at, (before, entry, after) in enumerate(steps[start:], start):
        mark = Mark()
        # The table marks with `by` a move that it made, or copied, in a person's name.
        is_own = at in turns and "by" not in entry
        moves_game = "table" not in entry or entry["table"] in (Act.CONCEDE, Act.UNDO)
        chances = judge.chances(after.state) if moves_game and not after.over else None
        needs_chances = "move" in entry and chances is None and not after.over
        if is_glance and needs_chances:
            seat = after.due.seats[0]
            chances = _of_two(seat, judge.glance(after.state, seat, after.legal(seat)))
        elif not is_glance and (is_own or needs_chances):
            seat = entry["seat"]
            sequel = [turn for later, turn in turns.items() if later > at and at in turns]
            verdict = judge.weigh_played(Turn(before.state, seat, entry["move"]), sequel)
            if is_own:
                mark["judged"] = _judged(judge, before, seat, entry["move"], verdict)
            if chances is None and after.seats == 2:
                chances = _of_two(seat, verdict.chance - verdict.cost)
        if places := after.due.places:
            mark["places"] = places
            chances = judge.shares(places, after.teams)
        if chances is not None:
            mark["chances"] = _rounded(chances)
        if "table" not in entry and (luck := judge.luck(before.state, entry, after.state)):
            mark["luck"] = _rounded(luck)
        if len(after.position["leavers"]) > len(before.position["leavers"]):
            mark["left"] = entry["seat"]
        elif entry.get("table") == Act.CONCEDE:
            mark["conceded"] = entry["seat"]
        yield mark


def _of_two(seat: int, chance: float) -> list[float]:
    return [1 - chance, chance] if seat else [chance, 1 - chance]


def _judged(judge: Judge[Any], before: Match, seat: int, move: str, verdict: Verdict) -> Judged:
    legal = before.legal(seat)
    grade = "routine" if verdict.is_routine else _grade(judge, verdict)
    judged = Judged(
        seat=seat,
        move=move,
        best=verdict.best,
        cost=round(verdict.cost, DIGITS),
        accuracy=round(_accuracy(judge, verdict), DIGITS),
        gain=round(verdict.par - verdict.cost, DIGITS),
        grade=grade if len(legal) > 1 else "forced",
        move_words=spelled(judge, before, seat, move),
        best_words=spelled(judge, before, seat, verdict.best),
    )
    if is_mistake(judged["grade"]):
        judged["reason"] = list(judge.reason(before.state, seat, move, verdict))
        judged["legal"] = legal
    return judged


def _accuracy(judge: Judge[Any], verdict: Verdict) -> float:
    return exp(-judge.strictness * verdict.cost / verdict.stake) if verdict.stake else 1.0


def _grade(judge: Judge[Any], verdict: Verdict) -> str:
    accuracy = _accuracy(judge, verdict)
    if verdict.is_as_good or accuracy >= AS_GOOD or verdict.cost < NEGLIGIBLE_COST:
        return "best"
    earned = (name for name, below, least in GRADES if accuracy < below and verdict.cost >= least)
    grade = "good" if verdict.is_doubtful else next(earned, "good")
    return "mistake" if grade == "blunder" and verdict.cost < judge.least_blunder else grade


def spelled(judge: Judge[Any], before: Match, seat: int, move: str) -> Words | str:
    if words := judge.spell(before.state, seat, move):
        return words
    events = before.after({"seat": seat, "move": move})[1]
    return next((str(event["notation"]) for event in events if "notation" in event), move)


def _rounded(figures: Sequence[float]) -> list[float]:
    return [round(float(figure), DIGITS) for figure in figures]
