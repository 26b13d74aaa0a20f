"""Collects the static files without their comments, which are a fifth of a script's weight."""

import re
from typing import Any

from django.core.files.base import ContentFile
from servestatic.storage import CompressedStaticFilesStorage

# Others' files keep their comments, which hold their licences.
OWN_CODE = re.compile(r"(?!js/vendor/)(?:js|css|games)/.*\.(?:js|css)")
WHOLE_LINES_OF_COMMENT = re.compile(
    r"^[ \t]*(?://[^\n]*|/\*(?:(?!\*/).)*\*/[ \t]*)$", re.DOTALL | re.MULTILINE
)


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
    def save(self, name: Any, content: Any, max_length: int | None = None) -> str:
        if OWN_CODE.fullmatch(name.replace("\\", "/")):
            content = ContentFile(lean(content.read().decode()).encode())
        return str(super().save(name, content, max_length))
