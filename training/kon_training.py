"""Trains Kon's expert by self-play, or a two-seat best response to it.

    python -m training.kon_training [--steps N] [--out FILE] [--against FILE]

At every move of every game, a critic that sees all hands values each legal action one step
ahead. The player network, which sees one seat's view, learns those values; the critic learns
their mean under the player's policy. At a round's end the stacks network takes over.
"""

import argparse
import math
import time
from pathlib import Path

import numpy as np

from games.engine.networks import Layers, load, save
from games.rules.kon.expert import features, stacks
from games.rules.kon.expert import table as t
from games.rules.kon.expert.judge import CHANCE_OUTPUT, WEIGHTS
from games.rules.kon.state import LAST_ROUND
from training import kon_batches as batches
from training.kon_batches import Array
from training.kon_compiled import require_numba
from training.kon_learning import Learner, fresh_layers

STEPS = 24_000
TABLES = {2: 384, 3: 192, 4: 224, 5: 96, 6: 128}
"""How many games of each size run side by side."""
HIDDEN = [192, 96, 64]
TIERS = {"duel": 2, "crowd": t.MOST_SEATS}
FIRST_RATE, LAST_RATE = 1.5e-3, 1e-5
FIRST_TEMPERATURE, LAST_TEMPERATURE = 0.05, 0.008
BLUNDERS = 0.04
"""The share of random moves, so that the positions of weaker players are learnt too."""
HOPELESS, HOPELESS_TRIED = 0.25, 0.3
"""An action this far behind the best is valued only that often."""
STACKS_BATCH = 512


class SelfPlay:
    """With a `rival`, its frozen network plays seat 1, and seat 0 learns to beat it."""

    def __init__(self, seed: int, rival: dict[str, Layers] | None) -> None:
        self.rng = np.random.default_rng(seed)
        batches.seed(seed)
        self.learners = {name: Learner(net) for name, net in (rival or self._fresh()).items()}
        self.rival = Learner(rival["duel_player"]) if rival else None
        self.marker = features.inputs_for(2) if rival else 0
        if rival:
            first, *others = rival["duel_critic"]
            self.learners["duel_critic"] = Learner([np.pad(first, ((0, 1), (0, 0))), *others])
        sizes = {2: sum(TABLES.values())} if rival else TABLES
        self.tables = np.array(
            [self._new_game(n) for n, count in sizes.items() for _ in range(count)]
        )
        self.openings = self.tables.copy()
        self.finished_rounds: list[tuple[Array, Array]] = []
        self.rate, self.temperature = FIRST_RATE, FIRST_TEMPERATURE
        self.errors: dict[str, list[float]] = {tier: [] for tier in TIERS}

    def step(self, progress: float) -> None:
        """Learn from every table's position, and make a move on each."""
        self.rate = LAST_RATE + FIRST_RATE * (1 - progress) ** 1.5 * (0.3 if self.rival else 1)
        first = LAST_TEMPERATURE if self.rival else FIRST_TEMPERATURE
        self.temperature = first * (LAST_TEMPERATURE / first) ** math.sqrt(progress)
        batches.deal_where_due(self.tables, self.openings)
        duels, actions = _living(self.tables).sum(axis=1) == 2, np.zeros(len(self.tables), np.int64)
        for tier, chosen in (("duel", duels), ("crowd", ~duels)):
            if chosen.any():
                actions[chosen] = self._learn_and_choose(tier, self.tables[chosen])
        batches.advance_all(self.tables, actions)
        ended = self.tables[:, t.TURN] == t.NOBODY
        if not self.rival:
            self._learn_stacks(self.openings[ended], self.tables[ended])
        over = (_living(self.tables).sum(axis=1) == 1) | (self.tables[:, t.ROUND] >= LAST_ROUND)
        for row in np.flatnonzero(ended & over):
            self.tables[row] = self._new_game(self.tables[row, t.SEATS])

    def _learn_and_choose(self, tier: str, tables: Array) -> Array:
        player, critic = self.learners[f"{tier}_player"], self.learners[f"{tier}_critic"]
        seen, orders, rough, stakes = batches.encode(tables, False, 0)
        legal, signals = batches.legal_outputs(tables, orders), player.run(seen)
        guesses, frozen = signals[-1][:, : t.ACTIONS], np.zeros((len(tables), 1), bool)
        if self.rival:
            frozen = tables[:, [t.TURN]] == 1
            guesses = np.where(frozen, self.rival.run(seen)[-1][:, : t.ACTIONS], guesses)
        behind = np.where(legal >= 0, guesses, np.float32(-100))
        behind = behind.max(axis=1, keepdims=True) - behind
        sampled = self.rng.random(legal.shape, np.float32) < HOPELESS_TRIED
        tried = np.where(frozen, behind == 0, (legal >= 0) & ((behind < HOPELESS) | sampled))
        policy = _normalised(tried * _fading(behind, self.temperature))

        children, parents = batches.expand(tables, legal, tried)
        chances = self._chances(critic, children)
        worth, values = batches.back_up(chances, parents, policy, orders, rough, stakes)

        # Only the differences between actions are learnt, the closest contenders above all.
        weights = tried * (0.2 + _fading(behind, 0.1))
        misses = guesses - worth
        misses -= (_normalised(weights) * misses).sum(axis=1, keepdims=True)
        errors = np.column_stack(
            [weights * misses, (signals[-1][:, CHANCE_OUTPUT] - values[:, 0]) / 8]
        )
        player.learn(seen, signals, errors * ~frozen, self.rate)

        known = batches.encode(tables, True, self.marker)[0]
        signals = critic.run(known)
        errors = (signals[-1] - values) * (orders >= 0)
        critic.learn(known, signals, errors, self.rate)
        self.errors[tier].append(float(np.square(errors[:, 0]).mean()))

        loose = _normalised((legal >= 0) * _fading(behind, 2 * self.temperature))
        played = (1 - BLUNDERS) * loose + BLUNDERS * _normalised(legal >= 0)
        running = np.where(frozen, policy, played).cumsum(axis=1)
        picks = (running <= self.rng.random((len(tables), 1)) * running[:, -1:]).sum(axis=1)
        return legal[np.arange(len(tables)), picks]

    def _chances(self, critic: Learner, tables: Array) -> Array:
        chances = np.zeros((len(tables), t.MOST_SEATS), np.float32)
        ended = tables[:, t.TURN] == t.NOBODY
        rows, *layout = batches.encode(tables[~ended], True, self.marker)
        chances[~ended] = batches.chances_by_seat(critic.run(rows)[-1], *layout)
        chances[ended] = self._stack_chances(tables[ended])
        return chances

    def _stack_chances(self, tables: Array) -> Array:
        rows, chips, antes = batches.encode_stacks(tables)
        claims = np.zeros((len(tables), t.MOST_SEATS), np.float32)
        claims[_living(tables)] = chips + antes * np.exp(
            self.learners["stacks"].run(rows)[-1][:, 0]
        )
        return _normalised(claims)

    def _learn_stacks(self, before: Array, after: Array) -> None:
        """The chances before a round learn those after it, by cross-entropy."""
        self.finished_rounds.append((before, after))
        if sum(len(tables) for tables, _ in self.finished_rounds) < STACKS_BATCH:
            return
        before, after = (np.concatenate(part) for part in zip(*self.finished_rounds, strict=True))
        self.finished_rounds = []
        rows, chips, antes = batches.encode_stacks(before)
        signals = self.learners["stacks"].run(rows)
        credit = antes * np.exp(signals[-1][:, 0])
        misses = (self._stack_chances(before) - self._stack_chances(after))[_living(before)]
        errors = misses * credit / (chips + credit)
        self.learners["stacks"].learn(rows, signals, errors[:, None], self.rate)

    def _fresh(self) -> dict[str, Layers]:
        sizes = {"stacks": [stacks.INPUTS, 32, 32, 1]}
        for tier, seats in TIERS.items():
            sizes[f"{tier}_player"] = [features.inputs_for(seats), *HIDDEN, t.ACTIONS + 1]
            sizes[f"{tier}_critic"] = [features.inputs_for(seats), *HIDDEN, t.MOST_SEATS]
        return {name: fresh_layers(its, self.rng) for name, its in sizes.items()}

    def _new_game(self, seats: int) -> Array:
        """Mostly the standard and the quick game; sometimes any options at all."""
        table, kind = np.zeros(t.SIZE, np.int16), self.rng.random()
        if kind < 0.35 or self.rival:
            chips, every = 8, 5
        elif kind < 0.85:
            chips, every = (4 if kind < 0.75 else 3), 2
        else:
            chips, every = np.ceil(100 ** self.rng.random(2) ** 2).astype(int)
        table[[t.SEATS, t.TURN, t.ANTE_EVERY]] = seats, t.NOBODY, every
        table[t.CHIPS : t.CHIPS + seats] = chips
        if self.rival:
            # The learner always has seat 0; starting some games at round 2 lets either seat open.
            table[[t.ROUND, t.FIRST]] = self.rng.integers(2, size=2)
        else:
            table[[t.GOLDEN_ANY, t.RESCUE]] = self.rng.random(2) < 0.07
        return table


def _living(tables: Array) -> Array:
    seated = np.arange(t.MOST_SEATS) < tables[:, [t.SEATS]]
    return seated & (tables[:, t.STATUS : t.STATUS + t.MOST_SEATS] != t.OUT)


def _fading(behind: Array, temperature: float) -> Array:
    return np.exp(-np.minimum(behind / np.float32(temperature), 30))


def _normalised(weights: Array) -> Array:
    return (weights / weights.sum(axis=1, keepdims=True)).astype(np.float32)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, help="default: the expert's own weights")
    parser.add_argument("--against", type=Path, help="train a best response to these weights")
    given = parser.parse_args()
    if given.against and not given.out:
        parser.error("a best response needs --out")
    require_numba()
    play = SelfPlay(given.seed, load(given.against) if given.against else None)
    for step in range(1, given.steps + 1):
        play.step(step / given.steps)
        if step % max(given.steps // 20, 1) == 0:
            errors = [f"{tier} {np.mean(e) ** 0.5:.4f}" for tier, e in play.errors.items() if e]
            seconds = time.process_time()
            print(f"step {step}, {seconds:.0f} s, critic's error: {', '.join(errors)}", flush=True)
            play.errors = {tier: [] for tier in TIERS}
    trained = {name: learner.layers for name, learner in play.learners.items()}
    save(given.out or WEIGHTS, trained)


if __name__ == "__main__":
    main()
