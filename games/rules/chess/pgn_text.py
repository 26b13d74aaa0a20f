"""Splitting PGN, as people and programs save it, into each game's tags and main line.

The reader in python-chess skips what it does not understand, and so would misread a game
with a typo in silence.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from games.engine.texts import Refusal

TOKEN = re.compile(
    r"""
      \[\s*(?P<tag>\w+)\s*["“”«„](?P<value>(?:\\.|[^\\\n])*?\\?)["“”»]\s*\]
    | (?P<aside>\{[^}]*\} | ;.* | ^%.* | \$\d+ | e\.p\.? | N(?!\S)
        | (?!--)[!?±∓⩲⩱∞=+#/-]+(?![^\s(){}]))
    | (?P<result>(?:1\ ?[-:]\ ?0 | 0\ ?[-:]\ ?1 | 1/2\ ?-\ ?1/2 | ½\ ?-\ ?½ | 1/2)(?![\w-]) | \*)
    | (?P<number>\d+\ ?[.…]+ | [.…]+ | \d+(?!\S))
    | (?P<move>(?:(?!e\.p)[^\s(){}\[\];$*.])+)
    | (?P<mark>\S)
    """,
    re.VERBOSE | re.MULTILINE,
)
DASHES = str.maketrans("–—−‑", "----")
INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u00ad\x1a\x00"))


@dataclass
class WrittenGame:
    number: int
    tags: dict[str, str] = field(default_factory=dict)
    """By lower-case name."""
    moves: list[str] = field(default_factory=list)
    result: str | None = None


def games_in(text: str) -> Iterator[WrittenGame]:
    text = re.sub(r"\r+\n|\r+", "\n", text.translate(INVISIBLE | DASHES))
    game = WrittenGame(1)
    variations: list[re.Match[str]] = []
    for token in TOKEN.finditer(text, _first_tag(text)):
        word = token[0]
        if token["tag"] and not variations:
            name = token["tag"].lower()
            if game.moves or (name == "event" and name in game.tags):
                yield game
                game = WrittenGame(game.number + 1)
            game.tags[name] = re.sub(r'\\(["\\])', r"\1", token["value"]).strip()
        elif word == "(":
            variations.append(token)
        elif word == ")" and variations:
            variations.pop()
        elif token["tag"] or token["mark"]:
            raise _unpaired(text, variations[0] if token["tag"] else token, game)
        elif token["move"] and not variations:
            game.moves.append(word)
        elif token["result"] and not variations and (game.moves or game.tags):
            game.result = word
            yield game
            game = WrittenGame(game.number + 1)
    if variations:
        raise _unpaired(text, variations[0], game)
    if game.moves or game.tags:
        yield game


def _first_tag(text: str) -> int:
    """Where the games begin, past any title that stands above them."""
    start = re.search(
        r'^[ \t]*\[\w+ +"|(?<![\w.])\d+\.+ ?[KQRBNa-hO0][a-h1-8x-]', text, re.MULTILINE
    )
    is_title = start and start[0].endswith('"') and not re.search(r"[\[{]", text[: start.start()])
    return start.start() if start and is_title else 0


def _unpaired(text: str, token: re.Match[str], game: WrittenGame) -> Refusal:
    return Refusal(
        "Game %(game)s, line %(line)s: “%(mark)s” is not part of a whole tag, comment or variation.",  # noqa: E501
        game=game.number,
        line=text.count("\n", 0, token.start()) + 1,
        mark=token[0],
    )
