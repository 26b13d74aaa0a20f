"""From the bytes of a file or a pipe to its lines, and from those to the texts of its records."""

import io
import itertools
import re
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from charset_normalizer import CharsetMatch, from_bytes

from games.engine import records

HANDICAPS = {
    **dict.fromkeys(("ascii", "utf_8"), -0.6),
    **dict.fromkeys(("utf_16", "utf_32", "cp1252"), 0.0),
    **dict.fromkeys(("utf_16_le", "utf_16_be"), 0.2),
    "cp1251": -0.0001,
    "latin_1": 0.5,
}
"""The encodings that people have, and how unlikely each is. Latin-1 fits any bytes."""
RUSSIAN_MOVE = re.compile(r"\b(?:Кр|[КФЛС])[:x]?[a-hасе][1-8]\b")
SAMPLE_BYTES, BLOCK_BYTES = 2**20, 2**12
NOT_ASCII = bytes(range(128, 256))


def sample_of(file: BinaryIO) -> bytes:
    """Its start, and as much of what is not ASCII later. Every encoding tried copies it whole."""
    head = file.read(SAMPLE_BYTES)
    telling = itertools.filterfalse(bytes.isascii, iter(lambda: file.read(BLOCK_BYTES), b""))
    sample = head + b"".join(itertools.islice(telling, SAMPLE_BYTES // BLOCK_BYTES))
    # The cut may fall inside a letter.
    return sample.rstrip(NOT_ASCII) if next(telling, None) else sample


def as_text(file: BinaryIO, sample: bytes) -> io.TextIOWrapper:
    """The sample tells the encoding."""
    readings = from_bytes(
        sample, cp_isolation=[*HANDICAPS], threshold=100, preemptive_behaviour=False
    )
    return io.TextIOWrapper(file, min(readings, key=_oddness).encoding, errors="replace")


def _oddness(reading: CharsetMatch) -> tuple[bool, float]:
    """The library ranks readings as prose, and would take `Кf3` for garbled text."""
    return not RUSSIAN_MOVE.search(str(reading)), reading.chaos + HANDICAPS[reading.encoding]


def is_blank(line: str) -> bool:
    return not line.strip().strip(records.INVISIBLE)


def record_texts(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each record, on one line or pretty-printed, and each other line, with where it begins."""
    rest, head = iter(lines), io.StringIO()
    while head.tell() <= records.LARGEST_FILE and (line := next(rest, "")):
        head.write(line)
    if _is_json(head.getvalue()):
        yield 1, head.getvalue()
        return
    head.seek(0)
    held, first = io.StringIO(), 0
    for number, line in enumerate(itertools.chain(head, rest), 1):
        if first and line[0] not in ' \t\n"}]':
            yield first, held.getvalue()
            first = 0
        if not first:
            opens = records.looks_like_json(line) or line.strip().strip("\ufeff") in ("{", "[")
            if not opens or _is_json(line):
                if not is_blank(line):
                    yield number, line
                continue
            held, first = io.StringIO(), number
        if held.tell() <= records.LARGEST_FILE:
            held.write(line)
        if line[0] in "}]":
            yield first, held.getvalue()
            first = 0
    if first:
        yield first, held.getvalue()


def _is_json(text: str) -> bool:
    try:
        records.parse(text)
    except records.BadRecord:
        return False
    return True
