"""How an app tells open pages, so that none of them polls. See docs/internals/architecture.md."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import orjson
from django.db.models import Q, QuerySet

from accounts.callers import Caller
from accounts.models import Block, User
from core.prepared import Prepared
from core.types import Json
from realtime import hub

GROUP = "pages"


@dataclass
class Viewer:
    """What a topic may know of a page without asking the database."""

    user_id: int | None = None
    blocks: set[int] = field(default_factory=set)
    blocked_by: set[int] = field(default_factory=set)
    view: str = ""
    """What the page asked to see of this topic, in words that are the topic's own."""

    def is_apart_from(self, user_id: int) -> bool:
        return user_id in self.blocks or user_id in self.blocked_by


@dataclass(frozen=True)
class Topic:
    snapshot: Callable[[str], Json]
    for_viewer: Callable[[Json, Viewer], Json] | None
    check_reader: Callable[[str, User | None], object] | None = None


@dataclass(frozen=True)
class Handler:
    handle: Callable[[Caller, Json], Json | None]
    fields: Mapping[str, type]


TOPICS: dict[str, Topic] = {}
STATES: dict[str, Callable[[User], Json | None]] = {}
HANDLERS: dict[str, Handler] = {}


def register_topic(
    name: str,
    snapshot: Callable[[str], Json],
    for_viewer: Callable[[Json, Viewer], Json] | None = None,
    check_reader: Callable[[str, User | None], object] | None = None,
) -> None:
    """Something that many pages show alike.

    `snapshot` runs on a database thread, once for each change, worker and language. A name that
    ends in a colon is a family, such as `tournament:`, and `snapshot` gets what follows the colon.
    `for_viewer` runs on the event loop for each page: it must not query, or alter the snapshot.
    If it never returns the snapshot itself, that may hold more than JSON can.
    `check_reader` keeps a topic private by raising `Problem`. It runs on a database thread when a
    page subscribes, and again when its player's access changes.
    """
    TOPICS[name] = Topic(snapshot, for_viewer, check_reader)


def topic_named(name: str) -> Topic | None:
    return TOPICS.get("".join(name.partition(":")[:2]))


def register_state(name: str, read: Callable[[User], Json | None]) -> None:
    """Something of one player's, which their pages get on connecting and when it changes."""
    STATES[name] = read


def register_handler(
    frame_type: str, handle: Callable[[Caller, Json], Json | None], /, **fields: type
) -> None:
    """Take a signed-in page's frames of one type, on a database thread, with `fields` checked."""
    HANDLERS[frame_type] = Handler(handle, fields)


def tell_user(user_id: int, message: Json) -> None:
    """Send a frame with a `type` to all of a player's pages. It may be lost, unlike a state."""
    hub.publish(GROUP, {"type": "tell", "user": user_id, "text": orjson.dumps(message).decode()})


def state_changed(user_id: int, name: str) -> None:
    hub.publish(GROUP, {"type": "state", "user": user_id, "name": name})


def topic_changed(name: str) -> None:
    hub.publish(GROUP, {"type": "topic", "name": name})


@Prepared
def _blocks_around(user: Any) -> QuerySet[Block, Any]:
    return Block.objects.filter(Q(blocker=user) | Q(blocked=user)).values_list("blocker", "blocked")


def viewer_of(user: User | None) -> Viewer:
    if user is None:
        return Viewer()
    found = _blocks_around(user.pk)
    return Viewer(
        user.pk,
        {blocked for blocker, blocked in found if blocker == user.pk},
        {blocker for blocker, blocked in found if blocked == user.pk},
    )
