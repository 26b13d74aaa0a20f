"""A file's games on disk, one to a line, so that its list can be paged and searched."""

import os
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import orjson

from games.engine import files
from games.engine.files import Listed
from games.engine.game import Json
from games.engine.records import BadRecord

PAGE = 20
SECONDS_TO_CHECK = 3.0
SYNCED_EVERY_BYTES = 1_000_000
"""Left to itself the system writes a large file in one go, and every move's commit waits for it."""


class Row(NamedTuple):
    game: Listed
    fault: BadRecord | None


class Page(NamedTuple):
    rows: list[Row]
    matches: int
    total: int


def build(source: Path, index: Path) -> int:
    """Returns the number of games."""
    with source.open("rb") as file, index.open("wb") as lines:
        unsynced = 0
        for game in files.listed(file):
            unsynced += lines.write(orjson.dumps(tuple(game), option=orjson.OPT_APPEND_NEWLINE))
            if unsynced > SYNCED_EVERY_BYTES:
                os.fsync(lines)
                unsynced = 0
    return game.number


def page(index: Path, query: str, number: int) -> Page:
    """The games whose headers hold every word of the query. Only those shown are read."""
    words, shown, matches, total = _folded(query).split(), [], 0, 0
    for game in _games(index):
        total += 1
        header = _folded(" ".join([*game.players, *game.details]))
        if all(word in header for word in words):
            if matches // PAGE == number - 1:
                shown.append(game)
            matches += 1
    deadline = time.process_time() + SECONDS_TO_CHECK
    rows = [
        # A page of enormous games is listed all the same, and each tells its fault when opened.
        Row(game._replace(text=""), _fault(game) if time.process_time() < deadline else None)
        for game in shown
    ]
    return Page(rows, matches, total)


def record(index: Path, number: int) -> Json | None:
    game = next((game for game in _games(index) if game.number == number), None)
    return files.record_of(game) if game else None


def _games(index: Path) -> Iterator[Listed]:
    with index.open("rb") as lines:
        for line in lines:
            yield Listed(*orjson.loads(line))


def _fault(game: Listed) -> BadRecord | None:
    try:
        files.record_of(game)
    except BadRecord as bad:
        return bad
    return None


def _folded(text: str) -> str:
    return text.casefold().replace("ё", "е")
