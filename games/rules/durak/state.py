"""The state of a game of Durak, and what follows from it at a glance."""

from typing import TypedDict

from games.engine.cards import RANKS_36
from games.engine.options import Options

HAND_SIZE = 6
MOST_ATTACKS = 6
MOST_IDLE_BOUTS = 50
FIGURES = ("defences", "pickups", "transfers", "durak")


class Pair(TypedDict):
    attack: str
    defence: str | None


class DurakState(TypedDict):
    options: Options
    bout: int
    """0 before the deal."""
    trump_card: str
    deck: list[str]
    """The top card is last, so the trump card is first."""
    hands: list[list[str]]
    known: list[list[str]]
    """The cards that everybody saw going into each hand, and that are still there."""
    discard: list[str]
    table: list[Pair]
    attacker: int
    defender: int
    limit: int
    """The most attacking cards that this bout may hold."""
    taking: bool
    passed: list[int]
    out_in: list[int | None]
    idle_bouts: int
    over: bool
    figures: dict[str, list[int]]


def rank(card: str) -> int:
    return RANKS_36.index(card[0])


def beats(defence: str, attack: str, trump: str) -> bool:
    if defence[1] == attack[1]:
        return rank(defence) > rank(attack)
    return defence[1] == trump


def trump_of(state: DurakState) -> str:
    return state["trump_card"][1:]


def unbeaten(table: list[Pair]) -> list[str]:
    return [pair["attack"] for pair in table if pair["defence"] is None]


def cards_on(table: list[Pair]) -> list[str]:
    return [card for pair in table for card in (pair["attack"], pair["defence"]) if card]


def players_from(state: DurakState, first: int) -> list[int]:
    """The seats still in the game, round the table from `first`."""
    count = len(state["hands"])
    seats = ((first + step) % count for step in range(count))
    return [seat for seat in seats if state["out_in"][seat] is None]


def next_player(state: DurakState, seat: int) -> int:
    return players_from(state, seat + 1)[0]


def seats_due(state: DurakState) -> list[int]:
    """Who may act. It rests on public facts alone, so it never shows who can throw in."""
    if not state["table"]:
        return [state["attacker"]]
    defending = not state["taking"] and bool(unbeaten(state["table"]))
    return [
        seat
        for seat, hand in enumerate(state["hands"])
        if (defending if seat == state["defender"] else hand and seat not in state["passed"])
    ]
