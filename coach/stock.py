"""Every puzzle of the site: those that ship in `puzzles.jsonl`, and those that the owner made."""

import base64
import hashlib
import random
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import orjson

from coach.models import MadePuzzle
from core.types import Json
from games.engine.game import View

SHIPPED = Path(__file__).with_name("puzzles.jsonl")
NEAREST = 40
"""The next puzzle is one of this many nearest to the player's rating."""


@dataclass(frozen=True)
class Puzzle:
    view: View
    best: str
    theme: str
    rating: int
    lead: float
    """Over the next best move, in winning chance, by the play-outs."""
    deals: int
    """How many deals of the hidden cards those took."""

    @property
    def code(self) -> str:
        """Made from the position alone, so that it tells nothing of the answer."""
        digest = hashlib.sha256(orjson.dumps(self.view, option=orjson.OPT_SORT_KEYS)).digest()
        return base64.b32encode(digest)[:7].decode().lower()


@cache
def shipped() -> dict[str, Puzzle]:
    puzzles = [Puzzle(**orjson.loads(line)) for line in SHIPPED.read_bytes().splitlines()]
    return {puzzle.code: puzzle for puzzle in puzzles}


def find(code: str) -> Puzzle | None:
    if code in shipped():
        return shipped()[code]
    made = MadePuzzle.objects.filter(code=code).first()
    return Puzzle(**made.data) if made else None


def add(data: Json) -> bool:
    """Whether it was new."""
    puzzle = Puzzle(**data)
    fields = {"rating": puzzle.rating, "data": data}
    is_shipped = puzzle.code in shipped()
    return not is_shipped and MadePuzzle.objects.get_or_create(fields, code=puzzle.code)[1]


def near(rating: int, tried: Collection[str], but: str = "") -> str:
    """The code of an untried puzzle of about this rating; of a tried one when none is left."""
    ratings = {code: puzzle.rating for code, puzzle in shipped().items()}
    ratings |= dict(MadePuzzle.objects.values_list("code", "rating"))
    ratings.pop(but, None)
    fresh = [code for code in ratings if code not in tried]
    if not fresh:
        return random.choice(list(ratings))
    return random.choice(sorted(fresh, key=lambda code: abs(ratings[code] - rating))[:NEAREST])
