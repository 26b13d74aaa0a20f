"""Trying moves by playing their round out, over hidden cards that are dealt anew each time."""

from collections.abc import Sequence
from math import sqrt
from random import Random
from statistics import fmean, stdev

import orjson

from games.engine.cards import DECK_36
from games.engine.game import View
from games.rules.kon import turns
from games.rules.kon.expert.judge import expert
from games.rules.kon.state import FIGURES, KonState
from games.rules.kon.view import view_of

BATCH = 16
MOST_DEALS = 160
SURE = 2.6
"""Standard errors by which the best move must lead. It is looked at after every batch."""
DOUBT_AFTER = 48
"""From this many deals on, a lead under one standard error is given up."""


def imagine(view: View, rng: Random) -> KonState:
    """A state that shows the seat this view, with the cards that it cannot see dealt at random."""
    laid = [card.lstrip("-") for tower in view["towers"] for card in tower]
    hidden = [card for card in DECK_36 if card not in {*view["hand"], *view["discard"]}]
    fallen = {
        card.lstrip("-")
        for tower, status in zip(view["towers"], view["status"], strict=True)
        if status == "collapsed"
        for card in tower
    }
    hidden = [card for card in hidden if laid.count(card) <= (card in fallen)]
    rng.shuffle(hidden)
    seats = range(len(view["sums"]))
    hands = [
        view["hand"] if s == view["seat"] else [hidden.pop() for _ in range(view["hand_sizes"][s])]
        for s in seats
    ]
    return _copy(
        KonState(
            options=view["options"],
            round=view["round"],
            first=view["first"],
            turn=view["turn"],
            pot=view["pot"],
            chips=view["chips"],
            opening_chips=[
                0 if seat in view["honour"] else view["chips"][seat] + view["ante"]
                for seat in seats
            ],
            status=view["status"],
            out_in=[0 if status == "out" else None for status in view["status"]],
            hands=hands,
            towers=view["towers"],
            sums=view["sums"],
            deck=hidden,
            discard=view["discard"],
            awaited=None,
            summary=None,
            figures={name: [0 for _ in seats] for name in FIGURES},
        )
    )


class PlayOuts:
    """The expert plays every seat, each from its own view, until the round ends."""

    def __init__(self, view: View, rng: Random) -> None:
        self.view, self.rng = view, rng
        self._moves: dict[bytes, int] = {}
        self._chances: dict[bytes, float] = {}

    def lead(self, best: str, others: Sequence[str]) -> tuple[float, int] | None:
        """The best move's least lead in winning chance, and the deals that it took to be sure.

        None if some other move is not surely worse. All moves meet the same deals.
        """
        gaps: dict[str, list[float]] = {move: [] for move in others}
        open_, deals = list(others), 0
        while open_:
            if deals >= MOST_DEALS:
                return None
            for _ in range(BATCH):
                state = imagine(self.view, self.rng)
                chance = self.chance(state, best)
                for move in open_:
                    gaps[move].append(chance - self.chance(state, move))
            deals += BATCH
            errors = {move: _in_errors(gaps[move]) for move in open_}
            if deals >= DOUBT_AFTER and min(errors.values()) < 1:
                return None
            open_ = [move for move in open_ if errors[move] < SURE]
        return min(map(fmean, gaps.values())), deals

    def chance(self, state: KonState, move: str) -> float:
        """The seat's chance of winning the game, as the stacks stand after the round."""
        state = _copy(state)
        turns.play(state, self.view["seat"], move)
        while (seat := state["turn"]) is not None:
            if state["awaited"]:
                turns.reshuffle(state, self.rng.sample(state["discard"], len(state["discard"])))
            else:
                turns.play(state, seat, self._move(state, seat))
        key = orjson.dumps([state["chips"], state["pot"], state["out_in"]])
        if key not in self._chances:
            self._chances[key] = expert().chances(state)[self.view["seat"]]
        return self._chances[key]

    def _move(self, state: KonState, seat: int) -> str:
        """Suits do not matter, so positions that differ only in them are thought about once."""
        legal = sorted(turns.legal(state, seat), key=_suitless)
        ranks = [
            sorted(card[:-1] for card in pile) for pile in (*state["towers"], state["discard"])
        ]
        sizes = [len(hand) for hand in state["hands"]]
        key = orjson.dumps(
            [seat, [*map(_suitless, legal)], ranks, sizes, state["status"], state["chips"]]
        )
        if key not in self._moves:
            self._moves[key] = legal.index(expert().advise(view_of(state, seat), legal).move)
        return legal[self._moves[key]]


def _suitless(move: str) -> str:
    return move.translate(dict.fromkeys(map(ord, "SHDC")))


def _in_errors(gaps: list[float]) -> float:
    return fmean(gaps) / max(stdev(gaps) / sqrt(len(gaps)), 1e-9)


def _copy(state: KonState) -> KonState:
    copied: KonState = orjson.loads(orjson.dumps(state))
    return copied
