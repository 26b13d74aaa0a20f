"""Finding where each game of a PGN or PDN file begins, a line at a time.

No move is read here, so a large file is split quickly and a fault stays within its game.
"""

import itertools
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from games.engine.records import LARGEST_FILE

_KNOWN = "Event|Site|Date|Round|White|Black|Result|FEN|GameType|Variant|Termination"
# A value is tried as the standard writes it, then in any quotes, then with a quote missing.
TAG = rf"""\[\s*(?=\w+\s*["“”«„] | (?:{_KNOWN})\ +(?![a-z]+\s))(?P<tag>\w+)\b\s*(?P<value>
      "(?:\\.|[^"\\\n]){{0,1000}}"
    | ["“”«„](?:(?!\]\s*\[\w+\s+").){{0,255}}?["“”»]
    | [^\[\]\n]{{0,255}}[^\[\]\s]
    )(?:\s*\] | \ *$)"""
RESULT = r"""(?P<result>(?:[12]\ ?[-:]\ ?0 | 0\ ?[-:]\ ?[12] | 1-1 | 1/2\ ?-\ ?1/2 | ½\ ?[-:]\ ?½
    | 1/2)(?![\w:-]) | \*)"""
_MOVE = r"(?:[^\W\d_]|[♔-♟]){0,3}[:x]?[a-hA-Hасе][1-8](?!\d)"
_NUMBERED = rf"(?:{_MOVE} | \d\d?[-x:]\d\d?(?![\d.]) | [a-hасе]:?[a-hасе]\b | [O0]-[O0])"
_MARKS = rf"""{TAG} | (?P<comment>\{{[^}}]*\}}?) | ;.* | ^%.* | (?P<bracket>[()\[\]])
    | (?<![\w/:!?-]){RESULT} | (?<![\w.])(?P<first>1\.\ ?{_NUMBERED})"""
# The lookahead lets the search skip most of a game without trying each alternative.
AMONG_MOVES = re.compile(rf"(?=[\[\]{{;%()012½*])(?:{_MARKS})", re.VERBOSE)
BEFORE_MOVES = re.compile(
    rf"{_MARKS} | (?<![\w.])(?P<move>\d{{1,4}}\ ?[.…]{{1,4}}\ ?{_NUMBERED} | {_MOVE})", re.VERBOSE
)
POSITION = re.compile(
    r"\s*(?:FEN:?\s*)?((?:[1-8pnbrqkPNBRQK]{1,8}/){7}\w+(?: +[wb] +\S+ +\S+(?: +\d+ +\d+)?| +[wb])?"
    r"|[WB]:[WB].*)"
)
_SIDE = r"\b(?:(?P<white>белые|white|б(?=:))|ч[её]рные|black|ч(?=:))"
LISTED_PIECES = re.compile(
    rf"""{_SIDE}(?:\ *\(\d+\))?(?:\ *[:-]\ * | \ +(?=\w+,))
    (?=(?:[^\W\d]+[.:]?\ ?|[♔-♟])?(?:[a-hасе][1-8]\b | \d\d?,))
    (?P<pieces>(?:(?!\b(?:бел|ч[её]рн|white|black|ход|[бч]:)|(?<!,)\ 1\ ?[.…])[^"\n]){{1,300}})""",
    re.VERBOSE | re.IGNORECASE,
)
"""One side of a position as books give it: `Белые: a3, c3, дамка e1.`"""
BLACK_FIRST = re.compile(r"ход ч[её]рных|ч[её]рные начинают|black to (move|play)", re.IGNORECASE)
DASHES = str.maketrans("–—−‑", "----")
INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u00ad\x1a\x00"))
_ODD = re.compile(f"[{''.join(map(chr, INVISIBLE | DASHES))}]")


@dataclass
class Piece:
    """The text of one game."""

    line: int = 1
    """The line of the file on which it begins."""
    tags: dict[str, str] = field(default_factory=dict)
    """By lower-case name."""
    parts: list[str] = field(default_factory=list)
    size: int = 0
    has_moves: bool = False
    is_numbered: bool = False
    ended: str = ""
    """The result that has closed it."""
    depth: int = 0

    @property
    def text(self) -> str:
        return "".join(self.parts)

    def add(self, text: str) -> None:
        if self.size <= LARGEST_FILE:
            self.parts.append(text)
            self.size += len(text)


def tag_value(token: re.Match[str]) -> str:
    value = token["value"]
    value = re.sub(r'^.|["“”»]$', "", value) if value[0] in '"“”«„' else value.strip("\"'")
    return (re.sub(r'\\(["\\])', r"\1", value) if "\\" in value else value).strip()


def pieces(lines: Iterable[str]) -> Iterator[Piece]:
    """Titles above a game are dropped, and a position becomes tags."""
    piece, in_comment, after_gap, wrapped = Piece(), False, False, ""
    for number, written in enumerate(itertools.chain(lines, [""]), 1):
        line, wrapped = wrapped + written, ""
        if _ODD.search(line):
            line = line.translate(INVISIBLE | DASHES)
        if in_comment and re.match(r'\[\w+ +"' if after_gap else r'\[(Event|White) +"', line):
            in_comment, piece.has_moves = False, piece.has_moves or bool(piece.tags)
        after_gap, kept, at = not line.strip(), 0, 0
        if in_comment:
            at = line.find("}") + 1 or len(line)
            in_comment = "}" not in line
        elif not piece.depth and (position := POSITION.match(line)):
            line = f'[FEN "{position[1].strip()}"]\n'
        elif not piece.depth and not re.search(r"[\[{]", line):
            if line.endswith((",\n", ", \n")) and len(line) < 500 and LISTED_PIECES.search(line):
                wrapped = f"{line.rstrip()} "
                continue
            line = LISTED_PIECES.sub(_as_tag, line)
        after_prose = False
        while token := _next_token(piece, line, at):
            if _is_in_prose(piece, token, line[at : token.start()], after_prose):
                at, after_prose = token.end(), True
                continue
            if _begins_game(piece, token):
                piece.add(line[kept : token.start()])
                turn = None
                if piece.tags or piece.has_moves:
                    yield piece
                elif token["tag"] in ("WhitePieces", "BlackPieces"):
                    turn = BLACK_FIRST.search(piece.text)
                piece, kept = Piece(number), token.start()
                piece.add(f"{turn[0]} " if turn else "")
            _note(piece, token)
            at, in_comment = token.end(), token[0][0] == "{" and token[0][-1] != "}"
        piece.add(line[kept:])
    if piece.tags or piece.has_moves:
        yield piece


def _as_tag(listed: re.Match[str]) -> str:
    return f'[{"White" if listed["white"] else "Black"}Pieces "{listed["pieces"]}"] '


def _next_token(piece: Piece, line: str, at: int) -> re.Match[str] | None:
    return (AMONG_MOVES if piece.has_moves and not piece.ended else BEFORE_MOVES).search(line, at)


def _is_in_prose(piece: Piece, token: re.Match[str], before: str, after_prose: bool) -> bool:
    """A title or a closing remark may name a move."""
    is_outside = bool(piece.ended) or not piece.tags
    return (
        token.lastgroup == "move" and is_outside and (after_prose or any(map(str.isalpha, before)))
    )


def _begins_game(piece: Piece, token: re.Match[str]) -> bool:
    if token["tag"]:
        name = token["tag"].lower()
        again = name in piece.tags and name in ("event", "white", "fen", "whitepieces")
        return bool(piece.has_moves or piece.ended or again or not piece.tags)
    if piece.depth:
        return False
    if token["first"]:
        return bool(piece.has_moves or piece.ended or not piece.tags)
    # Draughts books put a star after a forced move, and the next game would begin with move 1.
    goes_on = piece.ended == "*" and piece.is_numbered
    return token.lastgroup == "move" and bool(piece.ended) and not goes_on


def _note(piece: Piece, token: re.Match[str]) -> None:
    if token["tag"]:
        piece.tags[token["tag"].lower()] = tag_value(token)
    elif token["bracket"] and (piece.has_moves or token[0] in "()"):
        piece.depth = max(0, piece.depth + (1 if token[0] in "([" else -1))
    elif piece.depth:
        return
    elif token["result"]:
        piece.ended = token[0] if piece.has_moves or piece.tags else ""
    elif token.lastgroup in ("first", "move"):
        piece.has_moves, piece.ended = True, ""
        piece.is_numbered |= token[0][0].isdigit()
