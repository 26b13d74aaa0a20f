"""The games of a file that somebody brings: listed from their headers, and read one by one."""

import itertools
import json
import re
from collections.abc import Iterable, Iterator
from typing import BinaryIO, NamedTuple

from games.engine import records, registry, text_files
from games.engine.game import Json
from games.engine.records import BadRecord
from games.engine.splitting import pieces
from games.engine.texts import Refusal

LARGEST_COLLECTION = 25_000_000
MOST_GAMES = 50_000
LONGEST_NAME = 60
HEAD = 65_536
ARCHIVES = (b"PK\x03\x04", b"\x1f\x8b", b"Rar!", b"7z\xbc\xaf", b"\x28\xb5\x2f\xfd", b"BZh")


class Listed(NamedTuple):
    """One game of a file, not yet read."""

    number: int
    line: int
    players: list[str]
    details: list[str]
    """The event, the date and the result, where the file gives them."""
    text: str
    is_record: bool = False


def too_large() -> BadRecord:
    reason = Refusal(
        "A file may hold up to %(size)s MB and %(most)s games. Split it, and open the parts.",
        size=LARGEST_COLLECTION // 1_000_000,
        most=MOST_GAMES,
    )
    return BadRecord(reason, code="too_large")


def listed(file: BinaryIO) -> Iterator[Listed]:
    """At least one game, or a `BadRecord`."""
    if file.read(8).startswith(ARCHIVES):
        raise BadRecord(Refusal("This is an archive or a document. Open a plain text file."))
    file.seek(0)
    text = text_files.as_text(file, text_files.sample_of(file))
    text.seek(0)
    start = text.read(HEAD)
    text.seek(0)
    if text_files.is_blank(start) and len(start) < HEAD:
        raise BadRecord(Refusal("The file is empty."))
    is_json = records.looks_like_json(start) or re.search(r'"(format|log)"\s*:', start)
    found = (_records if is_json else _notations)(text)
    # A text in which no game was found is still offered whole to every reader.
    yield next(found, None) or Listed(1, 1, [], [], start)
    yield from itertools.islice(found, MOST_GAMES - 1)
    if next(found, None):
        raise too_large()


def record_of(game: Listed) -> Json:
    """The game as a record that passes the referee, or a `BadRecord`."""
    if len(game.text) > records.LARGEST_FILE:
        raise records.too_large()
    if game.is_record:
        record = records.parse(game.text)
        records.outcome(record)
        assert isinstance(record, dict)
        return record
    notations = [known.notation for known in registry.every() if known.notation]
    refusals = []
    for notation in sorted(notations, key=lambda notation: -notation.likeness(game.text)):
        if notation.read and notation.likeness(game.text):
            try:
                return notation.read(game.text)[0]
            except Refusal as reason:
                refusals.append(reason)
    if not refusals or not game.players:
        raise BadRecord(
            Refusal("No game was found. The site opens PGN, PDN, FEN and its own records.")
        )
    # The likeliest reader's refusal names the right kind of file. It saw this game alone.
    details = refusals[0].details
    for name, before in (("game", game.number - 1), ("line", game.line - 1)):
        if isinstance(counted := details.get(name), int):
            details[name] = counted + before
    raise BadRecord(refusals[0])


def names(given: object) -> list[str]:
    """Players' names that are safe to show; an unknown one is empty."""
    return [
        name[:LONGEST_NAME].encode(errors="replace").decode()
        if isinstance(name, str) and name.strip("? ")
        else ""
        for name in (given[:10] if isinstance(given, list) else [])
    ]


def _notations(lines: Iterable[str]) -> Iterator[Listed]:
    for number, piece in enumerate(pieces(lines), 1):
        players = names([piece.tags.get(side) for side in ("white", "black")])
        details = [
            piece.tags.get(tag, "")[:LONGEST_NAME].strip("?.* ")
            for tag in ("event", "date", "result")
        ]
        yield Listed(number, piece.line, players, [*filter(None, details)], piece.text)


def _records(lines: Iterable[str]) -> Iterator[Listed]:
    for number, (line, text, record) in enumerate(_record_texts(lines), 1):
        about = record if isinstance(record, dict) else {}
        date = [day[:10] for day in names([about.get("date")]) if day]
        yield Listed(number, line, names(about.get("players")), date, text, is_record=True)


def _record_texts(lines: Iterable[str]) -> Iterator[tuple[int, str, object]]:
    """Notes between records are skipped, and a JSON list stands for the records in it."""
    for line, text in text_files.record_texts(lines):
        if not records.looks_like_json(text):
            continue
        try:
            found = records.parse(text)
        except BadRecord:
            found = None
        if isinstance(found, list):
            yield from ((line, json.dumps(record), record) for record in found)
        else:
            yield line, text, found
