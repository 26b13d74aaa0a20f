"""The games, found by name: each is a package under `games.rules` with a `GAME`."""

import importlib
import importlib.util
from functools import cache
from typing import Any

from games.engine.game import Game
from games.engine.texts import Refusal

CATALOGUE = (
    "kon", "durak", "klondike", "spider", "sudoku", "chess", "draughts", "nardy", "ugolki",
)  # fmt: skip


@cache
def names() -> tuple[str, ...]:
    return tuple(name for name in CATALOGUE if importlib.util.find_spec(f"games.rules.{name}"))


def find(name: object, rules: int | None = None) -> Game[Any]:
    """The game under today's rules, or under the given version of them."""
    if name not in names():
        raise Refusal("The game must be one of: %(names)s.", names=", ".join(names()))
    game = _load(str(name))
    return game if rules is None else game.edition(rules)


def every() -> list[Game[Any]]:
    return [find(name) for name in names()]


@cache
def _load(name: str) -> Game[Any]:
    game: Game[Any] = importlib.import_module(f"games.rules.{name}").GAME
    return game
