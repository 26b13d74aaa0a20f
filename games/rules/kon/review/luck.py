"""What the cards did to the winning chances, beside what they could have done.

Luck is the chance after a card, less its mean over all the cards that could have come. That
averages zero whoever plays, and however wrong the expert's estimates may be.
"""

from collections import Counter
from collections.abc import Sequence
from random import Random

import orjson

from games.engine.cards import DECK_36
from games.engine.events import Event
from games.engine.game import Json
from games.engine.review import cuts
from games.rules.kon import rounds, turns
from games.rules.kon.expert.judge import expert
from games.rules.kon.state import HAND_SIZE, KonState

OTHER_DEALS = len(DECK_36) // HAND_SIZE
"""Each hand of one shuffle comes to each seat once."""
Chances = list[float]


def after(state: KonState, entry: Json) -> tuple[KonState, list[Event]]:
    copy: KonState = orjson.loads(orjson.dumps(state))
    if "move" in entry:
        return copy, turns.play(copy, entry["seat"], entry["move"])
    take = turns.reshuffle if state["awaited"] else rounds.open_round
    return copy, take(copy, entry["chance"].split())


def chances(state: KonState) -> Chances:
    if not state["awaited"]:
        return expert().chances(state)
    shuffles = [({"chance": " ".join(pile[::-1])}, n) for pile, n in _each_on_top(state["discard"])]
    return _mean([(after(state, entry)[0], count) for entry, count in shuffles])


def expected(state: KonState, entry: Json, following: KonState) -> Chances | None:
    """The mean chances over all that the entry could have turned up; None if it needed no card."""
    if state["awaited"]:
        return chances(state)
    if "chance" in entry:
        # Seeded by the real shuffle: one sample for all games would repeat its error in each.
        deals = map(" ".join, cuts(DECK_36, OTHER_DEALS, Random(entry["chance"])))
        return _mean([(after(state, {"chance": deal})[0], 1) for deal in deals])
    if len(following["deck"]) == len(state["deck"]):
        return None
    stacked = _each_on_top(state["deck"])
    return _mean([(after(state | {"deck": deck}, entry)[0], count) for deck, count in stacked])


def _each_on_top(pile: list[str]) -> list[tuple[list[str], int]]:
    """For each rank, the pile with a card of it last, and how many such cards there are."""
    return [
        (sorted(pile, key=lambda card: card[0] == rank), count)
        for rank, count in Counter(card[0] for card in sorted(pile)).items()
    ]


def _mean(outcomes: Sequence[tuple[KonState, int]]) -> Chances:
    total = sum(count for _, count in outcomes)
    shares = [[chance * count / total for chance in chances(state)] for state, count in outcomes]
    return [sum(of_seat) for of_seat in zip(*shares, strict=True)]
