"""What the table's socket and the page's have in common."""

import contextlib
from typing import Any

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer


class SocketConsumer(AsyncWebsocketConsumer):
    """It hears its client alone: the worker's hub holds one subscription for all sockets.

    For every frame, Channels' own loop would start a task and hop to its one database thread.
    """

    channel_layer = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope, self.base_send = scope, send
        try:
            with contextlib.suppress(StopConsumer):
                while True:
                    await self.dispatch(await receive())
        finally:
            # A handler's fault skips `disconnect`, and so does a client that leaves while it waits.
            self.leave_hub()

    def leave_hub(self) -> None:
        raise NotImplementedError

    async def dispatch(self, message: dict[str, Any]) -> None:
        await getattr(self, get_handler_name(message))(message)
