"""Telling sockets what was committed. Nothing here may be relied on to arrive."""

import logging
from collections.abc import Callable
from datetime import datetime
from typing import Any

import orjson
from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer

from games import frames, metrics
from games.engine.game import Json
from games.models import Move
from games.sitting import Sitting

logger = logging.getLogger("kon.broadcast")
EVERYBODY = "everybody"


class Outlets:
    """Where news goes. A running worker points these at its hub and its scheduler."""

    publish: Callable[[str, Json], None] | None = None
    wake: Callable[[str, datetime | None], None] | None = None
    ended: Callable[[], None] | None = None


def group_of(code: str) -> str:
    return f"table.{code}"


def send(group: str, message: Json) -> None:
    message = message | {"group": group}
    if Outlets.publish:
        Outlets.publish(group, message)
        return
    try:
        async_to_sync(get_channel_layer().group_send)(group, message)
    except Exception:
        logger.exception("A broadcast was lost; sockets will catch up by themselves")


def table_saved(sitting: Sitting, moves: list[Move], changed: bool) -> None:
    table = sitting.table
    if changed:
        send(group_of(table.code), table_message(sitting, moves))
        metrics.ENTRIES.inc(len(moves))
    if Outlets.wake:
        Outlets.wake(table.code, table.wake_at)
    if Outlets.ended and not table.counted:
        Outlets.ended()


def table_message(sitting: Sitting, moves: list[Move]) -> Json:
    """Every viewer's frame in parts, so that other workers need not read the database."""
    seats = {str(seat.user_id): seat for seat in sitting.seats if seat.user_id}
    return {
        "type": "table",
        "seq": sitting.table.seq,
        "shared": _fields(frames.shared(sitting)),
        "spectator": _fields(frames.personal(sitting, None, moves)),
        "seats": {
            user: _fields(frames.personal(sitting, seat, moves)) for user, seat in seats.items()
        },
    }


def _fields(part: dict[str, Any]) -> str:
    return orjson.dumps(part)[1:-1].decode()
