"""Seeded games under varied options, for the property tests."""

from functools import cache
from random import Random

from games.engine.match import Match
from games.engine.selfplay import play_out
from games.rules.kon import GAME


def restless(view, legal, rng):
    """Random, but slow to stop or collapse, so that decks run out and rare rules come up."""
    total = view["sums"][view["seat"]]
    if total <= 12 and "flip" in legal and rng.random() < 0.7:
        return "flip"
    return rng.choice([move for move in legal if move != "stop" or total > 15] or legal)


@cache
def seeded_game(seed):
    """The opening match, and each entry with the match after it and its events."""
    rng, seats = Random(seed), 2 + seed % 5
    options = {
        "chips": rng.randint(1, 4),
        "ante_every": rng.randint(1, 3),
        "golden_any": rng.random() < 0.3,
        "rescue": rng.random() < 0.4,
    }
    opening = Match.begin(GAME, seats, options)
    return opening, list(play_out(opening, [restless] * seats, str(seed)))


def with_hidden_cards_redealt(match, seat, rng):
    state = match.state
    hidden = state["deck"] + [c for s, h in enumerate(state["hands"]) if s != seat for c in h]
    rng.shuffle(hidden)
    hands = [h if s == seat else [hidden.pop() for _ in h] for s, h in enumerate(state["hands"])]
    return Match(GAME, match.position | {"game": state | {"hands": hands, "deck": hidden}})
