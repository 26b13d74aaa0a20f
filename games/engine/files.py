"""The games of a file that somebody brings: listed from their headers, and read one by one."""

import io
import itertools
import json
import re
from collections.abc import Iterable, Iterator
from typing import BinaryIO, NamedTuple

from games.engine import records, registry
from games.engine.game import Json
from games.engine.records import BadRecord
from games.engine.splitting import pieces
from games.engine.texts import Refusal

LARGEST_COLLECTION = 25_000_000
MOST_GAMES = 50_000
LONGEST_NAME = 60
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
    """At least one game, or a `BadRecord`. Memory holds one game at a time."""
    head = file.read(65_536)
    file.seek(0)
    if head.startswith(ARCHIVES):
        raise BadRecord(Refusal("This is an archive or a document. Open a plain text file."))
    encoding = records.encoding_of(head)
    start = head.decode(encoding, errors="replace")
    if not start.strip() and len(head) < 65_536:
        raise BadRecord(Refusal("The file is empty."))
    is_json = records.looks_like_json(start) or re.search(r'"(format|log)"\s*:', start)
    found = (_records if is_json else _notations)(_lines(file, encoding))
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


def _lines(file: BinaryIO, encoding: str) -> Iterator[str]:
    """Each line is decoded by itself, since collections are joined from files of any origin."""
    is_wide = not encoding.startswith("utf-8")
    text = io.TextIOWrapper(file, encoding if is_wide else "latin-1", errors="replace")
    while line := text.readline(records.LARGEST_FILE + 1):
        yield line if is_wide or line.isascii() else records.narrow_text(line.encode("latin-1"))


def _notations(lines: Iterable[str]) -> Iterator[Listed]:
    for number, piece in enumerate(pieces(lines), 1):
        players = names([piece.tags.get(side) for side in ("white", "black")])
        details = [
            piece.tags.get(tag, "")[:LONGEST_NAME].strip("?.* ")
            for tag in ("event", "date", "result")
        ]
        yield Listed(number, piece.line, players, [*filter(None, details)], piece.text)


def _records(lines: Iterable[str]) -> Iterator[Listed]:
    for number, (line, text) in enumerate(_record_texts(lines), 1):
        try:
            record = records.parse(text)
        except BadRecord:
            record = None
        about = record if isinstance(record, dict) else {}
        date = [day[:10] for day in names([about.get("date")]) if day]
        yield Listed(number, line, names(about.get("players")), date, text, is_record=True)


def _record_texts(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """One record on each line, or pretty-printed ones. Notes between them are skipped."""
    held, first, is_list = io.StringIO(), 0, False
    for number, line in enumerate(lines, 1):
        bare = line.strip().strip("\ufeff\x1a")
        if first and line.startswith("{") and not is_list:
            yield first, held.getvalue()
            first = 0
        if not first:
            if not records.looks_like_json(bare) and bare not in ("{", "["):
                continue
            held, first, is_list = io.StringIO(), number, bare[0] == "["
            line = f"{bare}\n"
        if held.tell() <= records.LARGEST_FILE:
            held.write(line)
        may_end = number == first or line[0] in "}]"
        if may_end and bare[-1] in "}]" and _is_json(held.getvalue()):
            yield from _unlisted(first, held.getvalue())
            first = 0
    if first:
        yield from _unlisted(first, held.getvalue())


def _is_json(text: str) -> bool:
    try:
        records.parse(text)
    except BadRecord:
        return False
    return True


def _unlisted(line: int, text: str) -> Iterator[tuple[int, str]]:
    """A JSON list stands for the records in it."""
    found = records.parse(text) if text[0] == "[" and _is_json(text) else None
    for part in map(json.dumps, found) if isinstance(found, list) else [text]:
        yield line, part
