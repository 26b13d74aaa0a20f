"""The state of a game of Spider, and its deal. In every pile the top card is last."""

from typing import TypedDict

from games.engine.cards import RANKS_52, SUITS
from games.engine.options import Options
from games.rules.spider.runs import COLUMNS

RUNS = 8
OPENING_CARDS = 54


class SpiderState(TypedDict):
    options: Options
    dealt: bool
    columns: list[list[str]]
    hidden: list[list[str]]
    stock: list[str]
    completed: list[str]
    """The suit of each run that has left."""
    moves: int


def pack(suits: int) -> list[str]:
    return [rank + suit for suit in SUITS[:suits] for rank in RANKS_52] * (RUNS // suits)


def start(options: Options) -> SpiderState:
    return SpiderState(
        options=options,
        dealt=False,
        columns=[[] for _ in range(COLUMNS)],
        hidden=[[] for _ in range(COLUMNS)],
        stock=[],
        completed=[],
        moves=0,
    )


def deal(state: SpiderState, cards: list[str]) -> None:
    state["dealt"], state["stock"] = True, cards[OPENING_CARDS:][::-1]
    state["hidden"] = [cards[index:OPENING_CARDS:COLUMNS] for index in range(COLUMNS)]
    state["columns"] = [[hidden.pop()] for hidden in state["hidden"]]


def is_won(state: SpiderState) -> bool:
    return len(state["completed"]) == RUNS
