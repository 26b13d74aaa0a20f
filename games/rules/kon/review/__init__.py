"""Kon's judge: the expert weighs each move, and the cards' part is told from the player's."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from games.engine.review import Judge, Verdict, Words
from games.engine.texts import N_
from games.rules.kon import bots, turns
from games.rules.kon.coach import reasons
from games.rules.kon.coach.choice import choose
from games.rules.kon.expert.judge import surely_collapses
from games.rules.kon.review import luck, words
from games.rules.kon.state import KonState
from games.rules.kon.view import view_of

STRICTNESS = 12
"""A move that gives up 6% of what its round decides is half accurate."""
LEAST_BLUNDER = 0.05
"""An early round decides little, and the page shows a move's cost for the whole game."""
PAR = "medium"
"""Skill is counted against this bot's choice in the same position. A bare sum of costs would
punish a good player for lasting into the rounds where more is at stake."""


class KonJudge(Judge[KonState]):
    name = "expert"
    title = N_("the expert")
    strictness = STRICTNESS
    least_blunder = LEAST_BLUNDER
    splits_luck = True

    def weigh(self, state: KonState, seat: int, move: str) -> Verdict:
        view, legal = view_of(state, seat), turns.legal(state, seat)
        # The best move is the one that a hint gives, so that following hints is never a mistake.
        choice = choose(view, legal)
        advice, cost = choice.advice, choice.costs[move]
        par = choice.costs[bots.choose(PAR, view, legal, Random(0))]
        best = choice.move if cost or surely_collapses(view, move) else move
        return Verdict(best, advice.chance, cost, advice.stake, par, move in choice.equals)

    def reason(self, state: KonState, seat: int, move: str, verdict: Verdict) -> list[Words]:
        told = reasons.compare(view_of(state, seat), turns.legal(state, seat), move, verdict.best)
        return [{"text": each["text"], "details": each["details"]} for each in told]

    def spell(self, state: KonState, seat: int, move: str) -> Words:
        return words.move_text(move, seat)

    def chances(self, state: KonState) -> Sequence[float]:
        return luck.chances(state)

    def luck(
        self, before: KonState, entry: Mapping[str, Any], after: KonState
    ) -> Sequence[float] | None:
        expected = luck.expected(before, dict(entry), after)
        if expected is None:
            return None
        return [now - mean for now, mean in zip(luck.chances(after), expected, strict=True)]
