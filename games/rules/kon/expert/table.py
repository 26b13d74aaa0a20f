"""A position packed into a flat row of integers, with cards counted by rank.

The site packs into lists and training into arrays, so that both run the very same feature code.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from games.engine.cards import DECK_36, RANKS_36
from games.engine.game import View
from games.rules.kon import odds
from games.rules.kon.state import POINTS, KonState

Row = Any
"""A list or a one-dimensional array."""

MOST_SEATS = 6
RANKS = len(RANKS_36)
WORTH = tuple(POINTS[rank] for rank in RANKS_36)
SIX, JACK, QUEEN, KING, ACE = (RANKS_36.index(rank) for rank in "6JQKA")
RANK_OF = {
    name: RANKS_36.index(card[0]) for card in DECK_36 for name in (card, card[0], f"-{card}")
}
"""A tower holds a rollback as a card with a minus, and unseen cards go by their ranks."""
STATUSES = ("playing", "stopped", "collapsed", "out")
PLAYING, STOPPED, COLLAPSED, OUT = range(4)
NOBODY = -1

SEATS, ROUND, FIRST, TURN, POT, ANTE_EVERY, GOLDEN_ANY, RESCUE = range(8)
# A field for each seat.
SUM, STATUS, CHIPS, HONOUR, HELD = range(8, 8 + 5 * MOST_SEATS, MOST_SEATS)
# A count for each rank; hands and towers have them for each seat.
DECK = HELD + MOST_SEATS
DISCARD = DECK + RANKS
HAND = DISCARD + RANKS
TOWER = HAND + MOST_SEATS * RANKS
SIZE = TOWER + MOST_SEATS * RANKS

# Actions: flip, stop, a play of each rank, then for each target four throws and the rollback.
FLIP, STOP, PLAY = range(3)
AIMED = PLAY + RANKS
AIMED_RANKS = (JACK, QUEEN, KING, SIX, SIX)
AIMS = len(AIMED_RANKS)
ROLLBACK = AIMS - 1
ACTIONS = AIMED + MOST_SEATS * AIMS


def from_view(view: View) -> list[int]:
    """The rivals' hands are left empty, and their cards counted with the deck."""
    table = _public(view, view["honour"], view["hand_sizes"])
    _count(table, HAND + view["seat"] * RANKS, view["hand"])
    _count(table, DECK, odds.unseen(view).elements())
    return table


def from_state(state: KonState) -> list[int]:
    """Every hand, and the deck without its order."""
    honour = [seat for seat, chips in enumerate(state["opening_chips"]) if not chips]
    table = _public(state, honour, [len(hand) for hand in state["hands"]])
    for seat, hand in enumerate(state["hands"]):
        _count(table, HAND + seat * RANKS, hand)
    _count(table, DECK, state["deck"])
    return table


def action_of(move: str) -> int:
    verb, *rest = move.split()
    if not rest:
        return FLIP if verb == "flip" else STOP
    rank = RANKS_36.index(rest[0][0])
    if verb == "play":
        return PLAY + rank
    aim = ROLLBACK if verb == "rollback" else AIMED_RANKS.index(rank)
    return AIMED + int(rest[1]) * AIMS + aim


def _public(fields: Mapping[str, Any], honour: list[int], hand_sizes: list[int]) -> list[int]:
    table, options = [0] * SIZE, fields["options"]
    table[SEATS], table[ROUND], table[POT] = len(hand_sizes), fields["round"], fields["pot"]
    table[FIRST] = fields["first"]
    table[TURN] = NOBODY if fields["turn"] is None else fields["turn"]
    table[ANTE_EVERY] = options["ante_every"]
    table[GOLDEN_ANY], table[RESCUE] = int(options["golden_any"]), int(options["rescue"])
    _count(table, DISCARD, fields["discard"])
    for seat, status in enumerate(fields["status"]):
        table[SUM + seat], table[CHIPS + seat] = fields["sums"][seat], fields["chips"][seat]
        table[STATUS + seat], table[HELD + seat] = STATUSES.index(status), hand_sizes[seat]
        table[HONOUR + seat] = int(seat in honour and status != "out")
        if status in ("playing", "stopped"):
            _count(table, TOWER + seat * RANKS, fields["towers"][seat])
    return table


def _count(table: list[int], start: int, cards: Iterable[str]) -> None:
    for card in cards:
        table[start + RANK_OF[card]] += 1
