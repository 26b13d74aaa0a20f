"""What happened, told to each viewer as far as they may know it."""

from collections.abc import Iterable, Sequence
from typing import Any

Event = dict[str, Any]
"""A JSON object with a `type`. All of it is public, except what `confide` adds."""


def confide(event: Event, seat: int, /, **secret: object) -> Event:
    """Add fields that only `seat` may see."""
    event.setdefault("private", {})[str(seat)] = secret
    return event


def visible(events: Iterable[Event], seat: int | None) -> list[Event]:
    """The events as a seat, or a spectator (`None`), may see them."""
    seen = []
    for event in events:
        if "private" in event:
            public = {key: value for key, value in event.items() if key != "private"}
            seen.append(public | event["private"].get(str(seat), {}))
        else:
            seen.append(event)
    return seen


def of_type(log: Sequence[Sequence[Event]], kind: str) -> list[tuple[int, Event]]:
    """From each entry's events, those of one type, with their entry's index."""
    return [
        (at, event) for at, events in enumerate(log) for event in events if event["type"] == kind
    ]
