"""What a seat can count up about a move, from its view alone."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import comb

from games.engine.game import View
from games.rules.kon import odds
from games.rules.kon.state import POINTS, TARGET, THROWABLE, points

SIX = POINTS["6"]
OUT_OF_REACH = TARGET - SIX
"""The highest sum that no single throw topples."""
READINESS, CROWDING = 0.8, 0.4
"""Not every card that could topple a tower does: the more rivals play on, the more of it goes at
one another. These two were fitted to bots' games, and `benchmarks.kon_tips` checks them."""


@dataclass(frozen=True)
class Landing:
    """What a card from the hand does to the tower that it lands on."""

    verb: str
    card: str
    target: int
    before: int
    total: int
    """Before any rescue."""
    outcome: str
    """`stands`, `golden`, `rescued`, `falls`, or `may fall` where a hidden six could rescue it."""
    kept: list[str]
    """The rest of the hand."""


def landing(view: View, move: str) -> Landing:
    verb, card, *aim = move.split()
    target = int(aim[0]) if aim else view["seat"]
    kept = [held for held in view["hand"] if held != card]
    before = view["sums"][target]
    total = before + (-SIX if verb == "rollback" else points(card))
    outcome = _outcome(view, target, total, aces_in([*view["towers"][target], card]), kept)
    return Landing(verb, card, target, before, total, outcome, kept)


def _outcome(view: View, target: int, total: int, aces: int, kept: list[str]) -> str:
    if odds.is_golden(view, total, aces):
        return "golden"
    if total <= TARGET:
        return "stands"
    if not view["options"]["rescue"] or total - SIX > TARGET:
        return "falls"
    if target == view["seat"]:
        return "rescued" if has_six(kept) else "falls"
    return "may fall" if view["hand_sizes"][target] and odds.unseen(view)["6"] else "falls"


def aces_in(cards: Iterable[str]) -> int:
    return sum(card[0] == "A" for card in cards)


def has_six(cards: Iterable[str]) -> bool:
    return any(card[0] == "6" for card in cards)


def without_a_six(hand: list[str]) -> list[str]:
    return sorted(hand, key=lambda card: card[0] != "6")[1:]


def fatal_flips(view: View) -> tuple[int, int]:
    """How many of the cards that a flip may turn up collapse the tower, and out of how many."""
    cards = odds.flippable(view)
    return sum(n for rank, n in cards.items() if odds.is_fatal(view, rank)), cards.total()


def topplers(view: View, total: int, hand: list[str], added: str = "") -> dict[str, int]:
    """By rank, the unseen cards with which a rival could topple the seat's tower on this sum.

    `added` is the card or rank that takes it there: a second ace makes 22 golden.
    """
    armed = any(view["hand_sizes"][rival] for rival in odds.rivals(view, "playing"))
    if not armed or (view["options"]["rescue"] and has_six(hand)):
        return {}
    unseen, aces = odds.unseen(view), odds.own_aces(view) + added.startswith("A")
    return {r: unseen[r] for r in THROWABLE if unseen[r] and is_too_much(view, total, aces, r)}


def topple_risk(view: View, total: int, hand: list[str], added: str = "") -> float:
    """The chance that a tower left on this sum is toppled before the seat's next turn.

    `added` is a card from the hand, or the rank of one that was flipped.
    """
    flipped = len(added) == 1 and view["deck"] > 0
    threats = topplers(view, total, hand, added)
    deadly = sum(threats.values()) - (flipped and added in threats)
    if not deadly:
        return 0.0
    cards, playing = odds.unseen(view).total() - flipped, odds.rivals(view, "playing")
    held = sum(view["hand_sizes"][rival] for rival in playing)
    none_held = comb(cards - deadly, held) / comb(cards, held)
    return float(1 - none_held ** (READINESS / len(playing) ** CROWDING))


def topple_risk_of(view: View, move: str) -> float:
    """The same for a flip or a card on the seat's own tower. A collapse is not counted in it."""
    if move != "flip":
        card = landing(view, move)
        return _risk_after(view, card.total, card.kept, card.card)
    total, cards = view["sums"][view["seat"]], odds.flippable(view)
    risks = (n * _risk_after(view, total + POINTS[r], view["hand"], r) for r, n in cards.items())
    return sum(risks) / max(cards.total(), 1)


def _risk_after(view: View, total: int, hand: list[str], added: str) -> float:
    outcome = _outcome(view, view["seat"], total, odds.own_aces(view) + (added[0] == "A"), hand)
    if outcome == "rescued":
        return topple_risk(view, total - SIX, without_a_six(hand), added)
    return topple_risk(view, total, hand, added) if outcome == "stands" else 0.0


def is_too_much(view: View, total: int, aces: int, rank: str) -> bool:
    """Whether the rank takes a tower past 21 without making it golden."""
    after = total + POINTS[rank]
    return after > TARGET and not odds.is_golden(view, after, aces + (rank == "A"))


def tower_to_beat(view: View) -> int | None:
    """The highest stopped tower of a rival."""
    return max((view["sums"][rival] for rival in odds.rivals(view, "stopped")), default=None)


def finisher(total: int, hand: list[str]) -> str | None:
    """A card that would take this sum to exactly 21."""
    return next((card for card in hand if total + points(card) == TARGET), None)


def weapon(hand: list[str]) -> str | None:
    """The biggest card that can be thrown."""
    return max((card for card in hand if card[0] in THROWABLE), key=points, default=None)
