"""What a worker knows of the others, so that it sends them no frames that none of them wants.

Most tables have all their sockets on one worker. Whoever joins a group says so to the group, and
those who are in it answer. If that is lost, the socket that falls behind has it said again.
"""

import time
from collections.abc import Callable, Collection

from core.types import Json

WORKERS = "workers"
PEER_SECONDS = 60.0
KINDS = ("hello", "joined", "here")
"""The types of the messages that are meant for a worker itself, and for none of its listeners."""


class Peers:
    def __init__(self, send: Callable[[Json], None], joined: Collection[str]) -> None:
        self.send, self.joined = send, joined
        self.known_until = 0.0
        self.shared: set[str] = set()
        self.withheld: dict[str, Json] = {}
        """Each group's latest, for a worker that was joining just then."""

    @property
    def are_known(self) -> bool:
        return time.monotonic() < self.known_until

    def greet(self) -> None:
        self.send({"type": "hello", "group": WORKERS})

    def announce(self, group: str) -> None:
        if self.are_known:
            self.send({"type": "joined", "group": group})

    def forget(self, group: str) -> None:
        self.shared.discard(group)
        self.withheld.pop(group, None)

    def offer(self, message: Json) -> None:
        """Send it, unless nobody else listens."""
        group = message["group"]
        if not self.are_known:
            return
        if group in self.joined and group not in self.shared:
            self.withheld[group] = message
        else:
            self.send(message)

    def hear(self, message: Json) -> None:
        group, were_known = message["group"], self.are_known
        self.known_until = time.monotonic() + PEER_SECONDS
        if not were_known:
            self.greet()
            for each in self.joined:
                self.announce(each)
        if message["type"] != "hello" and group in self.joined:
            self.shared.add(group)
            if message["type"] == "joined":
                self.send({"type": "here", "group": group})
            if latest := self.withheld.pop(group, None):
                self.send(latest)
