"""Nardy's judge: what each play or cube decision cost by the expert, and what each roll brought.

Luck is the chance after a roll, less its mean over all 36. That averages zero whoever plays, and
however wrong the network may be.
"""

import itertools
from collections.abc import Mapping, Sequence
from functools import lru_cache
from random import Random
from statistics import fmean
from typing import Any

from games.engine.review import Judge, Verdict, Words, words
from games.engine.texts import N_
from games.rules.nardy import bots, refusals
from games.rules.nardy.expert import doubling, search
from games.rules.nardy.expert.boards import boards_of
from games.rules.nardy.expert.plays import ROLLS
from games.rules.nardy.expert.stakes import Stakes, match_chance, stakes_of
from games.rules.nardy.position import Position
from games.rules.nardy.review import cube_reasons, reasons
from games.rules.nardy.state import NardyState, cube_awaits, position_of, roll, turn_of
from games.rules.nardy.turn import Turn

PAR = "medium"
"""Skill is counted against this bot's play of the same roll."""
CUBE_MOVES = {
    "roll": N_("no double"),
    "double": N_("a double"),
    "take": N_("a take"),
    "drop": N_("a drop"),
}
CLEAR = 0.1
"""A roll that beats a double by so much of the stake was no decision, and earns no accuracy."""


class NardyJudge(Judge[NardyState]):
    name = "expert"
    title = N_("the expert")
    version = 2
    strictness = 12
    splits_luck = True
    is_slow = True

    def weigh(self, state: NardyState, seat: int, move: str) -> Verdict:
        if cube_awaits(state):
            return _weigh_cube(state, move)
        turn, stakes = turn_of(state, seat), stakes_of(state, seat)
        played, usual = _listed(turn, move), bots.choose(PAR, turn, Random(0))
        best, chances = search.advise(turn, stakes, also=(played, usual))
        chance = max(chances[best], chances[played])
        cost, par = chance - chances[played], max(0, chance - chances[usual])
        return Verdict(best if cost else move, chance, cost, stakes.size, par)

    def reason(self, state: NardyState, seat: int, move: str, verdict: Verdict) -> Sequence[Words]:
        if cube_awaits(state):
            return cube_reasons.why(doubling.advise(state))
        turn = turn_of(state, seat)
        best, played = (turn.plays[_listed(turn, play)] for play in (verdict.best, move))
        return reasons.why(position_of(state, seat), best, played)

    def spell(self, state: NardyState, seat: int, move: str) -> Words | None:
        return words(CUBE_MOVES[move]) if move in CUBE_MOVES else None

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


def _weigh_cube(state: NardyState, move: str) -> Verdict:
    decision = doubling.advise(state)
    chances, stake = decision.chances, decision.stakes.size
    chance = max(chances.values())
    cost, par = chance - chances[move], chance - chances[bots.cube(PAR, state, Random(0))]
    is_routine = move == "roll" and chances["double"] < chances["roll"] - CLEAR * stake
    return Verdict(decision.best if cost else move, chance, cost, stake, par, is_routine=is_routine)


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
        return match_chance(stakes_of(state, 0))
    turn, waiting = state["turn"], stakes_of(state, 1 - state["turn"])
    tree, by_roll = _by_roll(position_of(state, 1 - turn), waiting)
    if dice := state["dice"]:
        chance = by_roll[ROLLS.index((max(dice), min(dice)))]
    elif cube_awaits(state):
        decision = doubling.decided(state, waiting, tree)
        best = max(decision.chances.values())
        chance = 1 - best if decision.is_offered else best
    else:
        chance = fmean(by_roll, search.ODDS.tolist())
    return 1 - chance if turn else chance


@lru_cache(maxsize=8)
def _by_roll(position: Position, waiting: Stakes) -> tuple[search.Tree, list[float]]:
    """The chances of the side on turn. The chart and the luck ask for them many times over."""
    tree = search.Tree.of(boards_of([position]), waiting, depth=1)
    return tree, tree.chance(waiting.for_rival(), depth=0)[0].clip(0, 1).tolist()
