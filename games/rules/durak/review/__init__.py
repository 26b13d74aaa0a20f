"""Durak's judge: exact in a solved ending of two players, and otherwise by the expert.

Places matter in Durak after the first is taken, so a chance here is that of finishing before a
rival. With two seats or in teams, that is the chance of winning.
"""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from games.engine.game import View
from games.engine.review import Judge, Verdict, Words
from games.engine.texts import N_
from games.rules.durak import bots, endgame, expert, turns
from games.rules.durak.review import luck, play_outs, reasons
from games.rules.durak.state import DurakState, teams_of
from games.rules.durak.view import view_of
from games.rules.durak.world import World, after, guess, stake

SUSPECT = 0.037
"""A move that seems to lose so much is played out. Less is never marked."""
GLANCE_ERROR = 0.05
"""About how far the network's own figure for a suspect move is out."""
TRIED = 2
"""The moves that are searched for a better one, in an ending that is not solved as a whole."""


class DurakJudge(Judge[DurakState]):
    name = "expert"
    title = N_("the expert")
    version = 2
    strictness = 6
    least_blunder = 0.05
    splits_luck = True
    is_slow = True

    def __init__(self, chart_nodes: int = luck.NODES) -> None:
        self.chart_nodes = chart_nodes

    def glancing(self) -> "DurakJudge":
        return DurakJudge(luck.GLANCE_NODES)

    def suited_to(self, opening: DurakState) -> "DurakJudge":
        return self if len(opening["hands"]) == 2 or teams_of(opening) else _JudgeOfPlaces()

    def weigh(self, state: DurakState, seat: int, move: str) -> Verdict:
        view, legal = view_of(state, seat), turns.legal(state, seat)
        # The cards of a lead may be named in any order.
        verb, *cards = move.split()
        alike = [each for each in legal if sorted(each.split()) == sorted([verb, *cards])]
        world = guess(view, Random(0))
        moves = alike[0], bots.thrifty(view, legal)
        is_routine = len(legal) == 1 or (verb == "pass" and bots.is_waiting(view))
        exact = None if is_routine else _exactly(world, seat, legal, *moves)
        found = exact or _estimated(view, world, legal, *moves)
        share = stake(world)
        return Verdict(
            found.best if found.is_sure and found.cost else move,
            found.chance * share,
            found.cost * share,
            share,
            found.par * share,
            is_doubtful=not found.is_sure,
            is_routine=is_routine,
        )

    def reason(self, state: DurakState, seat: int, move: str, verdict: Verdict) -> list[Words]:
        return reasons.compare(view_of(state, seat), move, verdict.best)

    def spell(self, state: DurakState, seat: int, move: str) -> Words:
        return reasons.move_text(move)

    def shares(self, places: Sequence[int], teams: Sequence[int] | None) -> list[float]:
        return luck.shares(places, teams)

    def chances(self, state: DurakState) -> Sequence[float]:
        return luck.mean_chances([state], self.chart_nodes)

    def luck(
        self, before: DurakState, entry: Mapping[str, Any], after: DurakState
    ) -> Sequence[float] | None:
        if "move" in entry and len(after["deck"]) == len(before["deck"]):
            return None
        means = luck.mean_chances(luck.other_outcomes(before, entry), self.chart_nodes)
        return [now - mean for now, mean in zip(self.chances(after), means, strict=True)]


class _JudgeOfPlaces(DurakJudge):
    title = N_("the expert, who counts the chance of going out before each rival")


class Weighed(NamedTuple):
    best: str
    chance: float
    cost: float
    par: float
    is_sure: bool


def _exactly(world: World, seat: int, legal: list[str], move: str, usual: str) -> Weighed | None:
    def result(each: str) -> float | None:
        return endgame.result(after(world, seat, each), seat)

    if (got := result(move)) is None:
        return None
    best, due = move, got
    # Once the position is solved, the search for a better move knows where to stop.
    if got < endgame.WIN and got != (most := endgame.result(world, seat)):
        values = expert.move_values(world, seat, legal)
        for other in sorted(legal, key=lambda each: -values[each])[: None if most else TRIED]:
            if (value := result(other)) is not None and value > due:
                best, due = other, value
            if due in (most, endgame.WIN):
                break
        if best == move:
            return None
    ordinary = result(usual)
    par = 0.0 if ordinary is None else max(due - ordinary, 0.0)
    return Weighed(best, due, due - got, par, is_sure=True)


def _estimated(view: View, world: World, legal: list[str], move: str, usual: str) -> Weighed:
    values = expert.move_values(world, view["seat"], legal)
    best = "pass" if bots.is_waiting(view) else max(legal, key=values.__getitem__)

    def loss(each: str, guesses: int) -> tuple[float, bool]:
        seeming = max(values[best] - values[each], 0.0)
        if set(each.split()) < set(best.split()) and (world.is_first_bout or not world.transfers):
            # The rest of the lead can be thrown in later.
            return 0.0, False
        # An ending has one guess, so its play-outs would agree and prove nothing.
        if seeming < SUSPECT or endgame.is_open(world):
            return min(seeming, SUSPECT), False
        size, error, is_sure = play_outs.loss(view, best, each, SUSPECT, guesses)
        if is_sure:
            size = min(size, (size + seeming) / 2)
        else:
            # Noisy play-outs do not acquit a move: each opinion counts by its precision.
            size += (seeming - size) * error**2 / (error**2 + GLANCE_ERROR**2)
        return max(min(size, values[best]), 0.0), is_sure

    cost, is_sure = loss(move, play_outs.MOST_GUESSES)
    par = cost if usual == move else loss(usual, play_outs.BATCH)[0]
    return Weighed(best, values[best], cost, par, is_sure)
