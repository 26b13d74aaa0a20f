"""Positions as PDN writes them: `W:Wc3,Ke1:Bd4,f6`."""

import re

from games.engine.texts import Refusal
from games.rules.draughts.board import DARK, EMPTY, NAMES, PIECES, START, crowned

FULL_SET = 12


def read(fen: str) -> tuple[str, int]:
    """The board and the seat to move; the usual start if the text is empty."""
    text = "".join(fen.split()).lower().rstrip(".")
    if not text:
        return START, 0
    parts = re.fullmatch(r"([wb]):([wb])([^:]*):(?!\2)([wb])([^:]*)", text)
    if not parts:
        raise Refusal("A draughts position is written like W:Wc3,Ke1:Bd4,f6.")
    board = [EMPTY] * 64
    for man, listed in (parts.group(2, 3), parts.group(4, 5)):
        words = [word for word in listed.split(",") if word]
        if not 1 <= len(words) <= FULL_SET:
            raise Refusal("Each side needs from 1 to 12 pieces.")
        for word in words:
            _place(board, man.upper() if word[0] == "k" else man, word.removeprefix("k"))
    return "".join(board), "wb".index(parts[1])


def _place(board: list[str], piece: str, name: str) -> None:
    if name not in NAMES or NAMES.index(name) not in DARK:
        raise Refusal("“%(square)s” is not a dark square of the board.", square=name[:10])
    square = NAMES.index(name)
    if board[square] != EMPTY:
        raise Refusal("The square %(square)s is named twice.", square=name)
    if crowned(piece, square) != piece:
        raise Refusal("A piece on %(square)s must be a king: write K%(square)s.", square=name)
    board[square] = piece


def write(board: str, seat: int) -> str:
    white, black = (
        ",".join("K" * board[at].isupper() + NAMES[at] for at in DARK if board[at] in own)
        for own in PIECES
    )
    return f"{'WB'[seat]}:W{white}:B{black}"
