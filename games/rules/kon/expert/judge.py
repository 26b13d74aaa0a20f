"""The expert's judgement: of a seat's moves from its view, and of a game with all hands open."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from games.engine import networks
from games.engine.game import View
from games.rules.kon import ending, odds, planner, rounds
from games.rules.kon.expert import features, stacks
from games.rules.kon.expert import table as t
from games.rules.kon.state import TARGET, KonState, ante, living, round_limit
from games.rules.kon.view import view_of

WEIGHTS = Path(__file__).with_name("weights.npz")
CHANCE_OUTPUT = t.ACTIONS
DEEP_STACK = 4
"""In antes: with so many, nobody plays the round for fear of going out."""
Answer = tuple[list[float], list[int], list[float], float]
"""A network's outputs, the line-up, each slot's rough chance, and the round's stake."""


@dataclass(frozen=True)
class Advice:
    move: str
    chance: float
    """Of winning the game, after the best move."""
    costs: dict[str, float]
    """The winning chance that each legal move gives up."""
    stake: float
    """Roughly how much winning chance this round decides."""


class Weights(NamedTuple):
    worth: dict[str, float]
    """Of each move, in stakes. Only the differences mean anything."""
    chance: float
    stake: float


class Judge:
    """Two living seats and more than two have networks of their own: `duel` and `crowd`."""

    def __init__(self, path: Path) -> None:
        self.networks = networks.load(path)
        # A review comes to a position again: in its chart, in its luck and in a reason.
        self._recall = lru_cache(maxsize=32)(self._answer)

    def advise(self, view: View, legal: Sequence[str]) -> Advice:
        weigh = self._for_last_count if round_limit(view["options"]) else self._for_survival
        worth, chance, stake = weigh(view, legal)
        # In a lost round all moves are level, but a sure collapse is never better than stopping.
        sane = [move for move in sorted(legal) if not surely_collapses(view, move)]
        best = "stop" if odds.nothing_to_gain(view) else max(sane, key=worth.__getitem__)
        chance = _bounded(chance)
        costs = {move: min(stake * max(worth[best] - worth[move], 0), chance) for move in legal}
        return Advice(best, chance, costs, stake)

    def _for_survival(self, view: View, legal: Sequence[str]) -> Weights:
        outputs, order, rough, stake = self._ask("player", t.from_view(view))
        worth = {move: outputs[features.output_of(t.action_of(move), order)] for move in legal}
        return Weights(worth, rough[0] + stake * outputs[CHANCE_OUTPUT], stake)

    def _for_last_count(self, view: View, legal: Sequence[str]) -> Weights:
        """The networks know only games of knocking out, so they weigh the moves in chips alone.
        The planner adds how its own verdict changes when the last count is what matters."""
        endless: View = view | {"options": view["options"] | {"rounds": 0}, "honour": []}
        endless["chips"] = [DEEP_STACK * view["ante"]] * len(view["chips"])
        outputs, order, _rough, _stake = self._ask("player", t.from_view(endless))
        real, plain = planner.plan_for(view), planner.plan_for(endless)
        prizes, at_stake = real.prizes, view["pot"] + view["ante"]
        chip = prizes.pot / max(view["pot"], 1)
        shifts = {move: real.worth(move) - chip * plain.worth(move) for move in legal}
        values = {
            move: shifts[move]
            + chip * at_stake * outputs[features.output_of(t.action_of(move), order)]
            for move in legal
        }
        expected = view["pot"] / len(order) + at_stake * outputs[CHANCE_OUTPUT]
        value = shifts[max(values, key=values.__getitem__)] + chip * expected
        chance = (value - view["chips"][view["seat"]] - expected) / planner.VICTORY
        stake = max(chip * at_stake, prizes.pot + prizes.bonus, prizes.fine, 1)
        worth = {move: each / stake for move, each in values.items()}
        return Weights(worth, chance, stake / planner.VICTORY)

    def chances(self, state: KonState) -> list[float]:
        """Each seat's chance of winning if experts play on. The deck's order is not looked at."""
        seats = range(len(state["chips"]))
        if rounds.is_over(state):
            return [share_of_victory(rounds.standings(state), seat) for seat in seats]
        if round_limit(state["options"]):
            return self._chances_by_last_count(state)
        claims = self._stack_claims(state) if state["turn"] is None else self._round_claims(state)
        return [claims.get(seat, 0.0) / sum(claims.values()) for seat in seats]

    def _chances_by_last_count(self, state: KonState) -> list[float]:
        """The critic's expected chips say how likely each standing tower is to take the pot."""
        played, options, seats = state["round"], state["options"], len(state["chips"])
        if state["turn"] is None:
            return ending.chances(state["chips"], played, options)
        stake, view = ante(played, options), view_of(state, None)
        deep = [DEEP_STACK * stake] * seats
        endless = state | {"chips": deep, "opening_chips": deep}
        outputs, order, _rough, _stake = self._ask("critic", t.from_state(endless))
        mean, pot = sum(outputs[:seats]) / seats, state["pot"]
        claims = {
            seat: max(pot / seats + (pot + stake) * (outputs[slot] - mean), 0.001)
            for slot, seat in enumerate(order)
            if state["status"][seat] != "collapsed"
        }
        ends = [
            ending.chances(ending.paid(view, seat, state["sums"][seat] == TARGET), played, options)
            for seat in claims
        ]
        return [float(chance) for chance in np.average(ends, 0, list(claims.values()))]

    def _round_claims(self, state: KonState) -> dict[int, float]:
        outputs, order, rough, stake = self._ask("critic", t.from_state(state))
        mean = sum(outputs[: len(order)]) / len(order)
        return {
            seat: _bounded(rough[slot] + stake * (outputs[slot] - mean))
            for slot, seat in enumerate(order)
        }

    def _stack_claims(self, state: KonState) -> dict[int, float]:
        table, claims = t.from_state(state), {}
        for seat in living(state):
            inputs = np.zeros(stacks.INPUTS, np.float32)
            chips, ante = stacks.encode_stack(table, seat, inputs)
            credit = np.exp(networks.forward(self.networks["stacks"], inputs)[0])
            claims[seat] = chips + ante * float(credit)
        return claims

    def _ask(self, role: str, table: list[int]) -> Answer:
        return self._recall(role, tuple(table))

    def _answer(self, role: str, table: t.Row) -> Answer:
        order = [0] * t.MOST_SEATS
        count = features.line_up(table, order)
        layers = self.networks[f"{'duel' if count == 2 else 'crowd'}_{role}"]
        inputs = [0.0] * features.inputs_for(count)
        features.encode(table, order, count, role == "critic", inputs)
        # The inputs of seats that are not there would all be zero.
        layers = [layers[0][: len(inputs)], *layers[1:]]
        outputs = networks.forward(layers, np.array(inputs, np.float32)).tolist()
        sticks = [features.yardstick(table, seat, count) for seat in order[:count]]
        return outputs, order[:count], [rough for rough, _ in sticks], sticks[0][1]


@cache
def expert() -> Judge:
    return Judge(WEIGHTS)


def share_of_victory(places: Sequence[int], seat: int) -> float:
    return (places[seat] == 1) / places.count(1)


def surely_collapses(view: View, move: str) -> bool:
    verb, *rest = move.split()
    if verb == "flip":
        return odds.collapse_risk(view) == 1
    return verb == "play" and odds.is_fatal(view, rest[0][0])


def _bounded(chance: float) -> float:
    """A game that is still on is never quite decided."""
    return min(max(chance, 0.001), 0.999)
