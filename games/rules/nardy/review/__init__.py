"""Nardy's judge: what each play cost by the expert, and what each roll brought.

Luck is the chance after a roll, less its mean over all 36. That averages zero whoever plays, and
however wrong the network may be.
"""

import itertools
from collections.abc import Mapping, Sequence
from functools import lru_cache
from random import Random
from statistics import fmean
from typing import Any

from games.engine.review import Judge, Verdict, Words
from games.engine.texts import N_
from games.rules.nardy import bots, refusals
from games.rules.nardy.expert import search
from games.rules.nardy.expert.boards import boards_of
from games.rules.nardy.expert.plays import ROLLS, WAYS
from games.rules.nardy.expert.stakes import Stakes, match_chance, stakes_at, standing
from games.rules.nardy.position import Position
from games.rules.nardy.review import reasons
from games.rules.nardy.state import NardyState, position_of, roll, turn_of
from games.rules.nardy.turn import Turn

PAR = "medium"
"""Skill is counted against this bot's play of the same roll."""


class NardyJudge(Judge[NardyState]):
    name = "expert"
    title = N_("the expert")
    strictness = 12
    splits_luck = True

    def weigh(self, state: NardyState, seat: int, move: str) -> Verdict:
        turn, stakes = turn_of(state, seat), stakes_at(*standing(state, seat))
        played, usual = _listed(turn, move), bots.choose(PAR, turn, Random(0))
        best, chances = search.advise(turn, stakes, also=(played, usual))
        chance = max(chances[best], chances[played])
        cost, par = chance - chances[played], max(0, chance - chances[usual])
        return Verdict(best if cost else move, chance, cost, stakes.size, par)

    def reason(self, state: NardyState, seat: int, move: str, verdict: Verdict) -> Sequence[Words]:
        turn = turn_of(state, seat)
        best, played = (turn.plays[_listed(turn, play)] for play in (verdict.best, move))
        return reasons.why(position_of(state, seat), best, played)

    def chances(self, state: NardyState) -> Sequence[float]:
        first = _first_seats_chance(state)
        return [first, 1 - first]

    def luck(
        self, before: NardyState, entry: Mapping[str, Any], after: NardyState
    ) -> Sequence[float] | None:
        if "chance" not in entry:
            return None
        rolls = itertools.product(range(1, 7), repeat=2)
        expected = fmean(_first_seats_chance(_rolled(before, dice)) for dice in rolls)
        first = _first_seats_chance(after) - expected
        return [first, -first]


def _listed(turn: Turn, move: str) -> str:
    """The spelling that `legal` has for a move."""
    position = turn.positions[tuple(sorted(refusals.checked(turn, move)))]
    return next(play for play, result in turn.plays.items() if result == position)


def _rolled(state: NardyState, dice: Sequence[int]) -> NardyState:
    # A roll replaces fields and changes none in place, so a shallow copy is enough.
    following = state.copy()
    roll(following, list(dice))
    return following


def _first_seats_chance(state: NardyState) -> float:
    if state["turn"] is None:
        return match_chance(*standing(state, 0))
    waiting = 1 - state["turn"]
    by_roll = _by_roll(position_of(state, waiting), stakes_at(*standing(state, waiting)))
    if dice := state["dice"]:
        chance = by_roll[ROLLS.index((max(dice), min(dice)))]
    else:
        chance = fmean(by_roll, WAYS.tolist())
    return 1 - chance if waiting else chance


@lru_cache(maxsize=8)
def _by_roll(position: Position, stakes: Stakes) -> list[float]:
    """The chart and the luck ask about the same rolls many times over."""
    found = search.by_roll(position.variant, boards_of([position]), stakes)
    return list(stakes.chance(found[0]).tolist())
