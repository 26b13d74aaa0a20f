"""The floor: a bare Channels consumer that commits one row and does one group send.

It runs on the product's own server, database threads and channel layer.
"""

import json
import socket
import sys
from typing import Any

import django
from channels.generic.websocket import AsyncWebsocketConsumer
from django.utils import timezone

from konsite import supervisor


class Floor(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        self.group = "floor." + self.scope["path"].split("/")[-2]
        await self.channel_layer.group_add(self.group, self.channel_name)
        await self.accept()
        await self.tell({"seq": 0})

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        from games.models import Pulse
        from realtime import database

        await database.run(Pulse.objects.create, at=timezone.now())
        seq = json.loads(text_data or "")["seq"] + 1
        await self.channel_layer.group_send(self.group, {"type": "tell", "seq": seq})

    async def tell(self, message: dict[str, Any]) -> None:
        await self.send(json.dumps({"type": "table", "seq": message["seq"], "legal": ["flip"]}))


def serve_floor(listener: socket.socket) -> None:
    from channels.routing import ProtocolTypeRouter
    from django.core.asgi import get_asgi_application

    from konsite import server

    routes = {"http": get_asgi_application(), "websocket": Floor.as_asgi()}
    server.run(listener, ProtocolTypeRouter(routes), clocks=False)


if __name__ == "__main__":
    from django.core.management import call_command

    given = dict(argument.removeprefix("--").split("=") for argument in sys.argv[1:])
    django.setup()
    call_command("migrate", verbosity=0)
    supervisor.run(
        socket.create_server(("127.0.0.1", int(given["port"]))), int(given["workers"]), serve_floor
    )
