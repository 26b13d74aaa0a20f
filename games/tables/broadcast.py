"""Telling sockets what was committed. Nothing here may be relied on to arrive."""

from collections.abc import Mapping, Sequence
from typing import Any

import orjson
from django.conf import settings
from django.utils import translation

from games import metrics, signals
from games.engine.game import Json
from games.models import Move
from games.tables import frames
from games.tables.snapshot import Snapshot
from realtime import hub


def group_of(code: str) -> str:
    return f"table.{code}"


def saved(snapshot: Snapshot, moves: Sequence[Move], changed: bool) -> None:
    if changed:
        # Frames are nearly all of the traffic, and a socket that misses one catches up.
        message = frames_message(snapshot, moves)
        hub.publish(group_of(snapshot.table.code), message, only_to_known_peers=True)
        metrics.ENTRIES.inc(len(moves))
    signals.table_saved.send_robust(None, snapshot=snapshot, moves=moves, changed=changed)


def frames_message(snapshot: Snapshot, moves: Sequence[Move]) -> Json:
    """Every viewer's frame in parts, so that other workers need not read the database."""
    return {
        "type": "table",
        "seq": snapshot.table.seq,
        "shared": _fields(frames.public_part(snapshot)),
        "players": _players(snapshot),
        "spectator": _fields(frames.seat_part(snapshot, None, moves)),
        "seats": {
            str(seat.user_id): _fields(frames.seat_part(snapshot, seat, moves))
            for seat in snapshot.seats
            if seat.user_id
        },
    }


def _players(snapshot: Snapshot) -> dict[str, str]:
    """In each language. Few moves change it, so it is kept with the table's rows."""
    state = orjson.dumps(frames.sitters(snapshot))
    if state not in snapshot.named:
        texts = {}
        for language, _name in settings.LANGUAGES:
            with translation.override(language):
                texts[language] = _fields(frames.named_part(snapshot))
        snapshot.named[state] = texts
    return snapshot.named[state]


def _fields(part: Mapping[str, Any]) -> str:
    return orjson.dumps(part)[1:-1].decode()
