"""Static files: collected without their comments, and served at addresses that change with them."""

import re
from functools import lru_cache
from typing import Any

from django.core.files.base import ContentFile
from servestatic import ServeStaticASGI
from servestatic.storage import CompressedStaticFilesStorage

VALIDATORS = (b"etag", b"last-modified")
CONDITIONS = frozenset({b"range", b"if-none-match", b"if-modified-since"})
CODINGS = frozenset({b"gzip", b"br", b"zstd"})
WITHOUT_EFFECT = frozenset({b"", b"identity", b"deflate"})
MOST_KEPT = 2000
# Others' files keep their comments, which hold their licences.
OWN_CODE = re.compile(r"(?!js/vendor/)(?:js|css|games)/.*\.(?:js|css)")
WHOLE_LINES_OF_COMMENT = re.compile(
    r"^[ \t]*(?://[^\n]*|/\*(?:(?!\*/).)*\*/[ \t]*)$", re.DOTALL | re.MULTILINE
)


class VersionedFiles(ServeStaticASGI):
    """A file never changes, so nobody asks whether it has, and a plain answer is given again.

    A table is some eighty files. The headers for asking would be a twentieth of its weight, and
    reading each on a thread would cost more than all the rest of the visit.
    """

    def initialize(self) -> None:
        super().initialize()
        self.answers: dict[tuple[str, frozenset[bytes]], list[Any]] = {}

    def add_cache_headers(self, headers: Any, path: str, url: str) -> None:
        headers["Cache-Control"] = f"max-age={self.max_age}, immutable"

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["path"] not in self.files:
            await super().__call__(scope, receive, send)
            return
        headers = dict(scope["headers"])
        # A copy for each spelling of the header would let one client fill the memory.
        named = headers.get(b"accept-encoding", b"").split(b",")
        codings = frozenset(map(bytes.strip, named)) - WITHOUT_EFFECT
        key = scope["path"], codings
        is_usual = CONDITIONS.isdisjoint(headers) and codings <= CODINGS
        is_plain = scope["method"] == "GET" and is_usual
        events = self.answers.get(key) if is_plain else None
        if events is None:
            events = await self._answer(scope, receive)
            if len(self.answers) >= MOST_KEPT:
                self.answers.clear()
            if is_plain:
                self.answers[key] = events
        for event in events:
            await send(event)

    async def _answer(self, scope: Any, receive: Any) -> list[Any]:
        events = []

        async def keep(event: Any) -> None:
            events.append(event)

        await super().__call__(scope, receive, keep)
        start, *body = events
        start["headers"] = [pair for pair in start["headers"] if pair[0] not in VALIDATORS]
        whole = b"".join(part["body"] for part in body)
        return [start, {"type": "http.response.body", "body": whole}]


def lean(source: str) -> str:
    """Every line keeps its number, so an error in a browser still leads to its source.

    It parses nothing, and so leaves alone a file in which a string may span lines.
    """
    bare = WHOLE_LINES_OF_COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), source)
    lines = bare.split("\n")
    if any(line.count("`") % 2 or line.endswith("\\") for line in lines):
        return source
    return "\n".join(line.lstrip(" ") for line in lines)


class LeanStorage(CompressedStaticFilesStorage):
    """Comments are a fifth of a script's weight."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        # A page asks for dozens of addresses, and they never change.
        self.url = lru_cache(MOST_KEPT)(super().url)

    def save(self, name: Any, content: Any, max_length: int | None = None) -> str:
        if OWN_CODE.fullmatch(name.replace("\\", "/")):
            content = ContentFile(lean(content.read().decode()).encode())
        return str(super().save(name, content, max_length))
