"""Reading PGN and PDN, as people and programs save them, into each game's tags and main line.

The reader in python-chess skips what it does not understand, and so would misread a game
with a typo in silence.
"""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from games.engine.splitting import BLACK_FIRST, RESULT, TAG, Piece, pieces, tag_value
from games.engine.texts import Refusal

TOKEN = re.compile(
    rf"""
      {TAG}
    | (?P<forfeit>(?<!\S)(?:\+-- | --\+ | --- | [-+][/:][-+])(?!\S))
    | (?P<aside>\{{[^{{}}]*(?:\{{[^}}]*)?\}} | ;.* | ^%.* | \$\d+ | e\.\ ?p\b\.?
        | [!?]*T?N[!?]*(?!\S) | (?!--)[!?=+\#/,-]{{1,9}}(?![^\s(){{}}\[\]]))
    | {RESULT}
    | (?P<number>\d{{1,9}}\ ?[.…]+ | [.…]+ | \d{{1,9}}(?!\S))
    | (?P<move>(?:(?!e\.\ ?p\b)[^\s(){{}}\[\];$*.])+)
    | (?P<mark>\S)
    """,
    re.VERBOSE | re.MULTILINE,
)
SIGNS = re.compile(r"[←-⏿■-◿⟀-⟿⤀-⫿‼⁇⁈⁉±†‡©Δ~<>`]|(?:(?<=[36\s])|(?<=\b[a-h]{2}))ep\b|на проходе")
"""What annotators add to a move: arrows, mathematical signs, shapes, and “en passant”."""
BRACKETED_PROMOTION = re.compile(
    r"(?:(?<=[a-hасе][18]) ?|(?<=[a-hасе:x][a-hасе]))[(/]([QRBNФЛСК])\)?(?!\w)"
)
SPACED_MOVE = re.compile(r"(?<=[a-hасе][1-8]) ([-:x]) (?=[a-hасе][1-8])")
SURE_MOVE = re.compile(
    r"[a-hасе][1-8]|\d[-x:]\d|\b(?:[oо0]-[oо0]|[a-h][x:][a-h]|(?:ab|bc|cd|de|ef|fg|gh"
    r"|ba|cb|dc|ed|fe|gf|hg)[qrbnфлск]?\b)"
)
_DIGITLESS = (
    r"(?:[KК][рp]|[KQRBNКФЛС])?[xх]?[a-hасе](?:[xх]?[a-hасе])?(?:[xх][a-hасе])*"
    r"(?:[QRBNФЛСК]|(?<=\w\w)[qrbnфлск])?N? | [A-H]{2} | [OoОо]{2,3}"
)
WORD = re.compile(rf"(?!\W*(?=\w\w)(?:{_DIGITLESS})\W*$)\W*[^\W\d]+\W*", re.VERBOSE)
"""A word of prose. Some moves, and some typos, have no digit either: `ed`, `abФ`, `OO`, `Nf`."""
CLOSERS = {"(": ")", "[": "]"}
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
    black_first: bool = False
    """Matters only where the position is given as lists of pieces."""

    @property
    def listed_pieces(self) -> list[list[str]]:
        """By side, the words and squares of a position that is given as in books; or nothing."""
        sides = [self.tags.get(f"{side}pieces", "") for side in ("white", "black")]
        words = [re.findall(r"[\w♔-♟]+", re.sub(r"\(\d+\)|\b(и|and)\b", "", s)) for s in sides]
        return words if any(sides) else []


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
        elif token["move"] and not WORD.fullmatch(token[0]):
            game.moves.append(token[0])
            break
    return game


def _written(piece: Piece, number: int) -> WrittenGame:
    text = SPACED_MOVE.sub(r"\1", BRACKETED_PROMOTION.sub(r"=\1", SIGNS.sub(" ", piece.text)))
    game = WrittenGame(number, piece.tags)
    variations: list[re.Match[str]] = []
    is_opening = True
    for token in TOKEN.finditer(text):
        word = token[0]
        if word in CLOSERS:
            variations.append(token)
        elif variations and word == CLOSERS[variations[-1][0]]:
            variations.pop()
        elif token["mark"] and not game.result:
            raise _unpaired(piece, token, game)
        elif variations:
            continue
        elif token["move"]:
            # A star ends the game only if no move follows: draughts books put it on forced moves.
            if game.result and (WORD.fullmatch(word) or not SURE_MOVE.search(word.lower())):
                break
            game.moves.append(word.rstrip(","))
            game.result = None
        elif token["number"] and is_opening and word[0].isdigit():
            is_opening = False
            if all(map(WORD.fullmatch, game.moves)):
                game.black_first = bool(
                    re.match(r"\d+ ?(\.\.|\.? ?…|\. \.\.)", text[token.start() :])
                )
                game.moves.clear()
        # After a move, `+/-` is an annotator's opinion.
        elif token["result"] or (token["forfeit"] and not (game.moves and word[1] == "/")):
            game.result = word
            if word != "*":
                break
    if variations and not game.result:
        raise _unpaired(piece, variations[0], game)
    game.black_first |= bool(BLACK_FIRST.search(re.split(r"\b1 ?\.", text)[0]))
    _take_closing_words(game)
    return game


def _take_closing_words(game: WrittenGame) -> None:
    """Prose after the last move is a remark, and may give the result."""
    at = next((at for at, word in enumerate(game.moves) if WORD.fullmatch(word)), None)
    if at is None:
        return
    remark = " ".join(game.moves[at:]).lower()
    verdict = next((result for said, result in VERDICTS.items() if re.search(said, remark)), None)
    # Moves that follow a stray word are still the game, unless the verdict came first.
    before_squares = SURE_MOVE.split(remark, maxsplit=1)[0]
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
