"""Reading game records: from their text to checked positions."""

import json
import re
from collections.abc import Iterator

from games.engine import registry
from games.engine.events import Event
from games.engine.game import Json
from games.engine.match import Match, Position
from games.engine.texts import Refusal

FORMAT = 1
LARGEST_FILE = 2_000_000
LONGEST_LOG = 20_000
INVISIBLE = "\ufeff\x1a"
"""What editors put around a text: a byte order mark, and the end of a DOS file."""


class BadRecord(Exception):  # noqa: N818 - an answer, like Refusal
    """`at` is the index of the first bad entry, or None where the record itself is bad."""

    def __init__(self, reason: Refusal, at: int | None = None, code: str = "bad_record") -> None:
        super().__init__(str(reason))
        self.reason, self.at, self.code = reason, at, code


def too_large() -> BadRecord:
    reason = Refusal("A record is at most %(size)s MB.", size=LARGEST_FILE // 1_000_000)
    return BadRecord(reason, code="too_large")


def parse(text: str) -> object:
    if len(text) > LARGEST_FILE:
        raise too_large()
    try:
        return json.loads(text.strip().strip(INVISIBLE))
    except json.JSONDecodeError as error:
        reason = Refusal(
            "This is not JSON: see line %(line)s, column %(column)s.",
            line=error.lineno,
            column=error.colno,
        )
    except (RecursionError, ValueError):
        reason = Refusal("The JSON is nested too deeply, or a number in it is too long.")
    raise BadRecord(reason)


def looks_like_json(text: str) -> bool:
    """PGN may open with a brace or a bracket too, but no quote or second brace follows it."""
    return re.match(r"[\ufeff\s]*(\{\s*[\"'}]|\[\s*\{)", text) is not None


def opening(record: object) -> tuple[Match, list[object]]:
    """The match before the record's first entry, and its log."""
    try:
        return _opening(record)
    except Refusal as reason:
        raise BadRecord(reason) from None


def replay(record: object) -> Iterator[tuple[Json | None, Match, list[Event]]]:
    """Each entry with the match after it and its events, starting with the bare opening."""
    match, log = opening(record)
    positions: list[Position] = []
    yield None, match, []
    for index, entry in enumerate(log):
        if not isinstance(entry, dict):
            raise BadRecord(Refusal("An entry must be a JSON object."), index, "bad_entry")
        if match.game.allows_undo:
            positions.append(match.position)
        try:
            match, events = match.after(entry, positions.__getitem__)
        except Refusal as reason:
            code = "illegal_move" if "move" in entry else "bad_entry"
            raise BadRecord(reason, index, code) from None
        yield entry, match, events


def outcome(record: object) -> Match:
    """The match after the record's last entry."""
    for _entry, match, _events in replay(record):  # noqa: B007 - only the last one is kept
        pass
    return match


def _opening(record: object) -> tuple[Match, list[object]]:
    if not isinstance(record, dict):
        raise Refusal("A record must be a JSON object.")
    numbers = {"rules": 1} | record
    for field in ("format", "seats", "rules"):
        if type(numbers.get(field)) is not int:
            raise Refusal("The field “%(field)s” must be a whole number.", field=field)
    if record["format"] != FORMAT:
        raise Refusal("Only format %(known)s of the record is known.", known=FORMAT)
    game = registry.find(record.get("game"), numbers["rules"])
    options, log = record.get("options", {}), record.get("log")
    if not isinstance(options, dict):
        raise Refusal("The field “options” must be an object.")
    if not isinstance(log, list) or len(log) > LONGEST_LOG:
        raise Refusal(
            "The field “log” must be a list of at most %(most)s entries.", most=LONGEST_LOG
        )
    return Match.begin(game, record["seats"], options), log
