"""Which static files a page needs, now or later, as read from their source."""

import posixpath
import re
from collections.abc import Collection, Iterator

from django.conf import settings

from konsite.environment import ASSETS

STATIC = ASSETS / "static"
COMMENT = re.compile(r"/\*.*?\*/|^\s*//[^\n]*", re.DOTALL | re.MULTILINE)
REFERENCES = {
    ".js": re.compile(r"""(?:\bfrom |\bimport[ (]|\bnew URL\()\s*["`](\.[^"`]+)["`]"""),
    ".css": re.compile(r"""(?:url\(|@import )"(?!data:)([^"#]+)"""),
}


def needed_by(html: str, games: Collection[str]) -> set[str]:
    """A part of a path that a script fills in as it runs stands for each of `games`."""
    linked = rf'(?:href|src)="{re.escape(settings.STATIC_URL)}([^"#]+)'
    found, waiting = set(), re.findall(linked, html)
    while waiting:
        name = waiting.pop()
        if name not in found:
            found.add(name)
            waiting.extend(_named_in(name, games))
    return found


def _named_in(name: str, games: Collection[str]) -> Iterator[str]:
    path = STATIC / name
    if path.suffix not in REFERENCES or not path.exists():
        return
    source = COMMENT.sub("", path.read_text("utf-8"))
    for relative in REFERENCES[path.suffix].findall(source):
        for filled in {re.sub(r"\$\{.*?\}", game, relative) for game in games}:
            target = posixpath.normpath(posixpath.join(name, "..", filled))
            # A script that names a folder may ask for any file in it.
            if filled.endswith("/"):
                yield from (f"{target}/{file.name}" for file in (STATIC / target).glob("*.*"))
            else:
                yield target
