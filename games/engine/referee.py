"""The referee: a verdict on each record, for programs. It needs no database."""

import argparse
import io
import json
import sys
from collections.abc import Iterator, Sequence
from random import Random
from typing import BinaryIO, TextIO

from games.engine import records, text_files
from games.engine.game import Json
from games.engine.match import Match
from games.engine.texts import Refusal

LEVELS = ("easy", "medium", "hard", "expert")


def verdict(text: str, bot: str | None = None) -> Json:
    try:
        match = records.outcome(records.parse(text))
        advice = {"advice": _advice(match, bot)} if bot else {}
    except records.BadRecord as bad:
        return {"ok": False, "at": bad.at, "error": bad.code, "message": str(bad)}
    return {
        "ok": True,
        "over": match.over,
        "chance_due": match.due.chance is not None,
        "legal": {str(seat): match.legal(seat) for seat in match.due.seats},
        "places": match.due.places,
        "views": [match.view(seat) for seat in range(match.seats)],
        **advice,
    }


def _advice(match: Match, bot: str) -> dict[str, str]:
    if bot not in match.game.all_levels:
        reason = Refusal("This game has no bot “%(bot)s”.", bot=bot)
        raise records.BadRecord(reason, code="bad_request")
    advice = {}
    for seat in match.due.seats:
        view = match.view(seat)
        # Seeded by the view, so that equal views always get equal advice.
        rng = Random(json.dumps(view, sort_keys=True))
        advice[str(seat)] = match.game.choose(bot, view, match.legal(seat), rng)
    return advice


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", help="records, one per line (default: standard input)")
    parser.add_argument("--bot", choices=LEVELS, help="add this bot's choice for each seat")


def run(file: str | None, bot: str | None, out: TextIO) -> int:
    """Print a verdict for each record, and return the exit status."""
    all_good = True
    try:
        for text in _conversation() if file in (None, "-") else _file_records(str(file)):
            answer = verdict(text, bot)
            all_good &= answer["ok"]
            out.write(json.dumps(answer) + "\n")
            out.flush()
    except OSError as error:
        sys.stderr.write(f"referee: {file or 'standard input'}: {error.strerror}\n")
        return 1
    return 0 if all_good else 1


def main(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="kon referee", description=__doc__)
    add_arguments(parser)
    given = parser.parse_args(arguments)
    return run(given.file, given.bot, sys.stdout)


def _conversation() -> Iterator[str]:
    """The other program waits for each line's answer, so no record may span lines."""
    return (line for line in _lines(sys.stdin.buffer) if not text_files.is_blank(line))


def _file_records(path: str) -> Iterator[str]:
    with open(path, "rb") as file:
        yield from (text for _line, text in text_files.record_texts(_lines(file)))


def _lines(stream: BinaryIO) -> Iterator[str]:
    """A line too long for a record comes cut, so that it is refused once."""
    assert isinstance(stream, io.BufferedReader)
    # What has arrived so far may end in the middle of a character.
    text = text_files.as_text(stream, stream.peek().rstrip(text_files.NOT_ASCII))
    longest = records.LARGEST_FILE + 1
    while line := text.readline(longest):
        yield line if len(line) < longest else f"{line}\n"
        while len(line) == longest and not line.endswith("\n"):
            line = text.readline(longest)
