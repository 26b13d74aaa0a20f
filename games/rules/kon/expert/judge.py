"""The expert's judgement: of a seat's moves from its view, and of a game with all hands open."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from games.engine import networks
from games.engine.game import View
from games.rules.kon import odds, rounds
from games.rules.kon.expert import features, stacks
from games.rules.kon.expert import table as t
from games.rules.kon.state import KonState, living

WEIGHTS = Path(__file__).with_name("weights.npz")
CHANCE_OUTPUT = t.ACTIONS


@dataclass(frozen=True)
class Advice:
    move: str
    chance: float
    """Of winning the game, after the best move."""
    costs: dict[str, float]
    """The winning chance that each legal move gives up."""
    stake: float
    """Roughly how much winning chance this round decides."""


class Judge:
    """Two living seats and more than two have networks of their own: `duel` and `crowd`."""

    def __init__(self, path: Path) -> None:
        self.networks = networks.load(path)

    def advise(self, view: View, legal: Sequence[str]) -> Advice:
        outputs, order, rough, stake = self._ask("player", t.from_view(view))
        worth = {move: outputs[features.output_of(t.action_of(move), order)] for move in legal}
        # In a lost round all moves are level, but a sure collapse is never better than stopping.
        sane = [move for move in sorted(legal) if not surely_collapses(view, move)]
        best = max(sane, key=worth.__getitem__)
        chance = _bounded(rough[0] + stake * outputs[CHANCE_OUTPUT])
        costs = {move: min(stake * max(worth[best] - worth[move], 0), chance) for move in legal}
        return Advice(best, chance, costs, stake)

    def chances(self, state: KonState) -> list[float]:
        """Each seat's chance of winning if experts play on. The deck's order is not looked at."""
        seats = range(len(state["chips"]))
        if rounds.is_over(state):
            return [share_of_victory(rounds.standings(state), seat) for seat in seats]
        claims = self._stack_claims(state) if state["turn"] is None else self._round_claims(state)
        return [claims.get(seat, 0.0) / sum(claims.values()) for seat in seats]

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

    def _ask(
        self, role: str, table: list[int]
    ) -> tuple[list[float], list[int], list[float], float]:
        """A network's outputs, the line-up, each slot's rough chance, and the round's stake."""
        order = [0] * t.MOST_SEATS
        count = features.line_up(table, order)
        layers = self.networks[f"{'duel' if count == 2 else 'crowd'}_{role}"]
        inputs = [0.0] * len(layers[0])
        features.encode(table, order, count, role == "critic", inputs)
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
