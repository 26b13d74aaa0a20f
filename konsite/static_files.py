"""Static files, whose addresses change with their contents."""

from typing import Any

from servestatic import ServeStaticASGI

VALIDATORS = (b"etag", b"last-modified")


class VersionedFiles(ServeStaticASGI):
    """A file never changes, so nobody asks whether it has.

    A table is some eighty files, and the headers for asking would be a twentieth of its weight.
    """

    def add_cache_headers(self, headers: Any, path: str, url: str) -> None:
        headers["Cache-Control"] = f"max-age={self.max_age}, immutable"

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        async def send_briefly(event: Any) -> None:
            if "headers" in event:
                event["headers"] = [pair for pair in event["headers"] if pair[0] not in VALIDATORS]
            await send(event)

        await super().__call__(
            scope, receive, send_briefly if scope["path"] in self.files else send
        )
