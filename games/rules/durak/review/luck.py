"""The chances with all hands open, and what else the deal or a draw could have brought.

Luck is the chance after the cards came, less its mean over fair samples of those that could have
come. That averages zero whoever plays, and however wrong the estimates may be.
"""

from collections.abc import Mapping, Sequence
from random import Random
from statistics import fmean
from typing import Any

import numpy as np
import orjson

from games.engine.review import cuts
from games.rules.durak import bouts, endgame, expert, turns
from games.rules.durak.bits import pack_for
from games.rules.durak.state import DurakState, deck_of, teams_of, trump_of
from games.rules.durak.view import view_of
from games.rules.durak.world import World, laid_out, stake

SAMPLES = 8
NODES, GLANCE_NODES = 50_000, 3_000
"""Fewer than for a verdict, since every position and sample is searched."""


def shares(places: Sequence[int], teams: Sequence[int] | None) -> list[float]:
    """The share of rivals that each seat finished before. A team has its best seat's place."""
    found, sides = [], teams or range(len(places))
    for place, side in zip(places, sides, strict=True):
        rivals = [other for other, its in zip(places, sides, strict=True) if its != side]
        rivals = [min(rivals)] if teams else rivals
        found.append(sum((place < other) + (place == other) / 2 for other in rivals) / len(rivals))
    return found


def mean_chances(states: Sequence[DurakState], nodes: int) -> list[float]:
    found = [_chances(state, nodes) for state in states]
    return [fmean(of_seat) for of_seat in zip(*found, strict=True)]


def other_outcomes(before: DurakState, entry: Mapping[str, Any]) -> list[DurakState]:
    # Seeded by the real order: one sample for all games would repeat its error in each.
    rng, outcomes = Random(entry.get("chance") or " ".join(before["deck"])), []
    for cards in cuts(deck_of(before) if "chance" in entry else before["deck"][1:], SAMPLES, rng):
        state: DurakState = orjson.loads(orjson.dumps(before))
        if "chance" in entry:
            bouts.deal(state, cards)
        else:
            state["deck"][1:] = cards
            turns.play(state, entry["seat"], entry["move"])
        outcomes.append(state)
    return outcomes


def _world(state: DurakState) -> World:
    pack = pack_for(trump_of(state))
    hands = [pack.of(hand) for hand in state["hands"]]
    return laid_out(view_of(state, None), hands, [pack.bit[card] for card in state["deck"]])


def _chances(state: DurakState, nodes: int) -> list[float]:
    teams, world = teams_of(state), _world(state)
    chances = shares(bouts.standings(state), teams)
    if state["over"]:
        return chances
    playing = [seat for seat, bout in enumerate(state["out_in"]) if bout is None]
    if (exact := endgame.result(world, playing[0], nodes)) is not None:
        values = np.array([exact, 1 - exact])
    else:
        values = expert.open_values((world, seat) for seat in playing).astype(float)
    if teams:
        even = np.where([teams[seat] for seat in playing], 1 - values, values).mean()
        return [1 - even if team else even for team in teams]
    # Each seat is valued by itself, but together they must come to a half.
    for seat, value in zip(playing, np.clip(values + 0.5 - values.mean(), 0, 1), strict=True):
        chances[seat] = value * stake(world)
    return chances
