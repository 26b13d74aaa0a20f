"""The state of a game of Klondike, and its deal. In every pile the top card is last."""

from typing import TypedDict

from games.engine.options import Options
from games.rules.klondike.layout import COLUMNS, KING, Layout, layout_of


class KlondikeState(TypedDict):
    options: Options
    dealt: bool
    columns: list[list[str]]
    hidden: list[list[str]]
    foundations: list[int]
    stock: list[str]
    waste: list[str]
    recycled: bool
    """Once the waste has been turned over, the player has seen every card of the stock."""
    moves: int


def start(options: Options) -> KlondikeState:
    return KlondikeState(
        options=options,
        dealt=False,
        columns=[[] for _ in range(COLUMNS)],
        hidden=[[] for _ in range(COLUMNS)],
        foundations=[0] * 4,
        stock=[],
        waste=[],
        recycled=False,
        moves=0,
    )


def deal(state: KlondikeState, cards: list[str]) -> None:
    state["dealt"], state["stock"] = True, cards[::-1]
    for row in range(COLUMNS):
        state["columns"][row].append(state["stock"].pop())
        for hidden in state["hidden"][row + 1 :]:
            hidden.append(state["stock"].pop())


def layout(state: KlondikeState) -> Layout:
    covered = [len(hidden) for hidden in state["hidden"]]
    return layout_of(state["columns"], covered, state["foundations"])


def talon(state: KlondikeState) -> tuple[str, ...]:
    return (*state["waste"], *reversed(state["stock"]))


def is_won(state: KlondikeState) -> bool:
    return min(state["foundations"]) == KING
