"""Reading PGN and PDN, as people and programs save them, into each game's tags and main line.

The reader in python-chess skips what it does not understand, and so would misread a game
with a typo in silence.
"""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from games.engine.splitting import RESULT, TAG, Piece, pieces, tag_value
from games.engine.texts import Refusal

TOKEN = re.compile(
    rf"""
      {TAG}
    | (?P<aside>\{{[^{{}}]*(?:\{{[^}}]*)?\}} | ;.* | ^%.* | \$\d+ | e\.p\.? | N(?!\S)
        | (?!--)[!?±∓⩲⩱∞=+\#/,-]{{1,9}}(?![^\s(){{}}]))
    | {RESULT}
    | (?P<number>\d{{1,9}}\ ?[.…]+ | [.…]+ | \d{{1,9}}(?!\S))
    | (?P<move>(?:(?!e\.p)[^\s(){{}}\[\];$*.])+)
    | (?P<mark>\S)
    """,
    re.VERBOSE | re.MULTILINE,
)
BRACKETED_PROMOTION = re.compile(r"(?<=[a-hасе][18]) ?[(/]([QRBNФЛСК])\)?(?!\w)")
SPACED_MOVE = re.compile(r"(?<=[a-hасе][1-8]) ([-:x]) (?=[a-hасе][1-8])")
SQUARE = re.compile(r"[a-hасе][1-8]|\d[-x:]\d")
WORD = re.compile(r"(?!(?:[KQRBNa-hасеx:=]{2,4}|[КФЛС][a-hx:]+|[OoОо-]{2,})\W*$)\W*[^\W\d]+\W*")
"""A word of prose. Some moves, and some typos, have no digit either: `ed`, `O-O`, `Nf`."""
VERDICTS = {
    r"(ч[её]рные сда|белые (выиграли|победили)|black resign|white (won|wins))": "1-0",
    r"(белые сда|ч[её]рные (выиграли|победили)|white resign|black (won|wins))": "0-1",
    r"^(ничья|draw(n| agreed)?)\W*$": "1/2-1/2",
}


@dataclass
class WrittenGame:
    number: int
    tags: dict[str, str] = field(default_factory=dict)
    """By lower-case name."""
    moves: list[str] = field(default_factory=list)
    result: str | None = None


def games_in(text: str) -> Iterator[WrittenGame]:
    for number, piece in enumerate(pieces_in(text), 1):
        yield _written(piece, number)


def pieces_in(text: str) -> Iterator[Piece]:
    return pieces(io.StringIO(text.replace("\r\r\n", "\n"), newline=None))


def outline(text: str) -> WrittenGame:
    """The tags and as much of the main line as can be read, to tell what kind of game it is."""
    game = WrittenGame(1)
    for token in TOKEN.finditer(text):
        if token["tag"]:
            game.tags[token["tag"].lower()] = tag_value(token)
        elif token["move"]:
            game.moves.append(token[0])
            break
    return game


def _written(piece: Piece, number: int) -> WrittenGame:
    text = SPACED_MOVE.sub(r"\1", BRACKETED_PROMOTION.sub(r"=\1", piece.text))
    game = WrittenGame(number, piece.tags)
    variations: list[re.Match[str]] = []
    for token in TOKEN.finditer(text):
        word = token[0]
        if word == "(":
            variations.append(token)
        elif word == ")" and variations:
            variations.pop()
        elif token["mark"]:
            raise _unpaired(piece, token, game)
        elif token["move"] and not variations:
            game.moves.append(word.rstrip(","))
        elif token["result"] and not variations and not _marks_a_move(token):
            game.result = word
            break
    if variations:
        raise _unpaired(piece, variations[0], game)
    _take_closing_words(game)
    return game


def _marks_a_move(token: re.Match[str]) -> bool:
    """Draughts books put a star on a forced move."""
    return token[0] == "*" and not token.string[token.start() - 1].isspace()


def _take_closing_words(game: WrittenGame) -> None:
    """Prose after the last move is a remark, and may give the result."""
    at = next((at for at, word in enumerate(game.moves) if WORD.fullmatch(word)), None)
    if at is None:
        return
    remark = " ".join(game.moves[at:]).lower()
    verdict = next((result for said, result in VERDICTS.items() if re.search(said, remark)), None)
    # Moves that follow a stray word are still the game, unless the verdict came first.
    before_squares = SQUARE.split(remark, maxsplit=1)[0]
    if before_squares == remark or any(re.search(said, before_squares) for said in VERDICTS):
        del game.moves[at:]
        if game.result in (None, "*") and game.tags.get("result", "*") == "*":
            game.result = verdict


def _unpaired(piece: Piece, token: re.Match[str], game: WrittenGame) -> Refusal:
    return Refusal(
        "Game %(game)s, line %(line)s: “%(mark)s” is not part of a whole tag, comment or variation.",  # noqa: E501
        game=game.number,
        line=token.string.count("\n", 0, token.start()) + piece.line,
        mark=token[0],
    )
