"""The state of a game of Kon, and what its cards count."""

from typing import TypedDict

from games.engine.options import Options

TARGET = 21
GOLDEN_SUM = 22
HAND_SIZE = 3
LAST_ROUND = 200
POINTS = {"6": 6, "7": 7, "8": 8, "9": 9, "T": 10, "J": 2, "Q": 3, "K": 4, "A": 11}
THROWABLE = "JQK6"
FIGURES = ("ochko", "golden", "collapses", "toppled", "pots")


class Summary(TypedDict):
    """How a round ended: `closest`, `tie`, `ochko`, `golden` or `nobody`."""

    reason: str
    winner: int | None
    pot: int
    bonus: int
    forfeits: int
    statuses: list[str]
    gains: list[int]
    parts: dict[str, list[int]]
    """Each seat's gain by its causes: `ante`, `topples`, `pot`, `bonus` and `forfeits`.
    A cause that moved no chip is left out."""
    out: list[int]


class Awaited(TypedDict):
    """A `flip` or a `draw` that waits for the discard to be shuffled."""

    action: str
    seat: int


class KonState(TypedDict):
    options: Options
    round: int
    first: int
    turn: int | None
    """None between rounds."""
    pot: int
    chips: list[int]
    opening_chips: list[int]
    """Stacks before this round's ante; a living seat with none plays on its honour."""
    status: list[str]
    out_in: list[int | None]
    hands: list[list[str]]
    towers: list[list[str]]
    """A six counted as −6 is written `-6S`. A collapsed tower stays here to be looked at."""
    sums: list[int]
    deck: list[str]
    """The top card is last."""
    discard: list[str]
    awaited: Awaited | None
    summary: Summary | None
    figures: dict[str, list[int]]


def points(card: str) -> int:
    return -6 if card[0] == "-" else POINTS[card[0]]


def ante(round_number: int, options: Options) -> int:
    return 1 + max(round_number - 1, 0) // int(options["ante_every"])


def round_limit(options: Options) -> int:
    """The house rule `rounds`, or 0. Games and puzzles that are older than it lack the option."""
    return int(options.get("rounds", 0))


def living(state: KonState) -> list[int]:
    return [seat for seat, out_in in enumerate(state["out_in"]) if out_in is None]


def seats_from(state: KonState, first: int) -> list[int]:
    count = len(state["chips"])
    return [(first + step) % count for step in range(count)]
