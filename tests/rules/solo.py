"""A one-seat game played through `Match`, with the history that undo needs."""

from random import Random

import pytest

from games.engine.match import Match
from games.engine.selfplay import chance_entry
from games.engine.texts import Refusal


class Solo:
    def __init__(self, game, seed="seed", chance=None, **options):
        self.match, self.history = Match.begin(game, 1, options), []
        self.enter({"chance": chance} if chance else chance_entry(self.match, str(seed)))

    @property
    def state(self):
        return self.match.state

    @property
    def view(self):
        return self.match.view(0)

    @property
    def legal(self):
        return self.match.legal(0)

    def enter(self, entry):
        before = self.match
        self.match, self.events = before.after(entry, self.history.__getitem__)
        self.history.append(before.position)

    def play(self, *moves):
        for move in moves:
            self.enter({"seat": 0, "move": move})
        return self

    def undo(self):
        self.enter({"table": "undo", "seat": 0})

    def hint(self):
        return self.match.game.hint(self.view, self.legal, Random(0))

    def refusal(self, move):
        assert move not in self.legal
        with pytest.raises(Refusal) as caught:
            self.play(move)
        return str(caught.value)

    def wander(self, rng, moves):
        """Play at random, yielding the state before each move."""
        for _ in range(moves):
            if self.match.over:
                return
            before = self.state
            self.play(rng.choice(self.legal))
            yield before

    def check_undo_retraces(self, rng, moves):
        for before in reversed(list(self.wander(rng, moves))):
            self.undo()
            assert self.state == before

    def check_hints_never_circle(self):
        """Follow the hints to a win or to the end of useful moves."""
        seen = set()
        while not self.match.over:
            position, move = repr(self.state | {"moves": 0}), self.hint()["move"]
            assert position not in seen
            assert move is None or not self.view["stuck"]
            if move is None:
                return
            assert move in self.legal
            seen.add(position)
            self.play(move)
