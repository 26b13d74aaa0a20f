"""Telling sockets what was committed. Nothing here may be relied on to arrive."""

import logging
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from typing import Any

import orjson
from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.conf import settings
from django.utils import translation

from games import metrics, signals
from games.engine.game import Json
from games.models import Move
from games.tables import frames
from games.tables.snapshot import Snapshot

logger = logging.getLogger("kon.broadcast")
EVERYBODY = "everybody"
Outlet = Callable[[str, Json], bool]
"""Given a group and a message, it says whether it took the message."""
_outlets: list[Outlet] = []


def group_of(code: str) -> str:
    return f"table.{code}"


def attach(outlet: Outlet, first: bool = False) -> None:
    """A worker takes the messages of its process. Without one they go straight to the layer."""
    _outlets.insert(0 if first else len(_outlets), outlet)


def detach(outlet: Outlet) -> None:
    _outlets.remove(outlet)


def send(group: str, message: Json) -> None:
    message = message | {"group": group}
    if any(outlet(group, message) for outlet in _outlets):
        return
    try:
        async_to_sync(get_channel_layer().group_send)(group, message)
    except Exception:
        logger.exception("A broadcast was lost; sockets will catch up by themselves")


def saved(
    snapshot: Snapshot, moves: Sequence[Move], changed: bool, drafted: Json | None = None
) -> None:
    if changed:
        send(group_of(snapshot.table.code), drafted or frames_message(snapshot, moves))
        metrics.ENTRIES.inc(len(moves))
    signals.table_saved.send_robust(None, snapshot=snapshot, moves=moves, changed=changed)


def frames_message(snapshot: Snapshot, moves: Sequence[Move]) -> Json:
    """Every viewer's frame in parts, so that other workers need not read the database."""
    players, active = {}, translation.get_language()
    for language, _name in settings.LANGUAGES:
        with nullcontext() if language == active else translation.override(language):
            players[language] = _fields(frames.named_part(snapshot))
    return {
        "type": "table",
        "seq": snapshot.table.seq,
        "shared": _fields(frames.public_part(snapshot)),
        "players": players,
        "spectator": _fields(frames.seat_part(snapshot, None, moves)),
        "seats": {
            str(seat.user_id): _fields(frames.seat_part(snapshot, seat, moves))
            for seat in snapshot.seats
            if seat.user_id
        },
    }


def _fields(part: Mapping[str, Any]) -> str:
    return orjson.dumps(part)[1:-1].decode()
