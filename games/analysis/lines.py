"""Reading a record for what it takes to study it. This runs in the pool, without Django."""

from games.analysis.marks import in_force, steps_of
from games.engine import records
from games.engine.entries import Act
from games.engine.game import Json
from games.engine.options import complete
from games.engine.records import BadRecord
from games.engine.texts import Refusal

COPIED = "copy"
"""The `by` of a move or a roll that was taken over from another game."""


def bare(record: Json) -> Json:
    """A checked record with the game alone: no names, and no fields that the rules ignore."""
    opening = records.opening(record)[0]
    game = opening.game
    return {
        "format": records.FORMAT,
        "game": game.name,
        "rules": record.get("rules", 1),
        "seats": opening.seats,
        "options": complete(game.options, record.get("options", {})),
        "log": [_bare(step.entry, step.after.due.places) for step in steps_of(record)],
    }


def layouts(record: Json) -> list[str]:
    return [match.game.layout(match.state) for _entry, match, _events in records.replay(record)]


def leading_to(record: Json, length: int) -> list[Json]:
    """The entries that set up the position after so many of the record's."""
    if length not in range(len(record["log"]) + 1):
        raise BadRecord(Refusal("The game has no such position."))
    log = [step.entry for step in steps_of(record)[:length]]
    standing = set(in_force(log))
    return [
        _bare(entry) | {"by": COPIED}
        for at, entry in enumerate(log)
        if at in standing or "chance" in entry or entry.get("table") == Act.CONCEDE
    ]


def _bare(entry: Json, places: list[int] | None = None) -> Json:
    if "chance" in entry:
        return {"chance": entry["chance"]}
    if "move" in entry:
        by = {"by": "table"} if "by" in entry else {}
        return {"seat": entry["seat"], "move": entry["move"]} | by
    if entry["table"] == Act.RESULT:
        return {"table": entry["table"], "places": places}
    seat = {"seat": entry["seat"]} if entry.get("seat") in range(100) else {}
    return {"table": entry["table"]} | seat
