"""PGN as records."""

import itertools
import re

import chess

from games.engine import portable
from games.engine.game import Json
from games.engine.movetext import WrittenGame, games_in, outline
from games.engine.portable import ILLEGAL, TOO_LATE, WINNERS
from games.engine.texts import N_, Refusal
from games.rules.chess.state import ChessState, advance, start

MOST_GAMES = 200
MOST_PLIES = 19_000
ORDINARY_CHESS = ("", "standard", "chess", "normal", "from position")
NULL_MOVES = ("--", "Z0", "0000", "@@@@")
# Russian piece letters, Cyrillic lookalikes, figurines, and other signs for a capture.
SPELLINGS = str.maketrans("ФЛСКасехОо♔♕♖♗♘♚♛♜♝♞×:", "QRBNacexOOKQRBNKQRBNxx", "♙♟!?+#")
PAWNS = ("п", "пп", "пешка", "пешки", "p", "pawn", "pawns")
UNREADABLE = N_("Game %(game)s: “%(move)s” is not a chess move.")
AMBIGUOUS = N_("Game %(game)s: more than one piece can make the move %(move)s.")


def likeness(text: str) -> int:
    tags = outline(text).tags
    return 2 if tags.get("gametype", "0").split(",")[0] == "0" else 0


def read(text: str) -> list[Json]:
    found, plies = [], 0
    for game in games_in(text):
        plies += len(game.moves)
        if game.number > MOST_GAMES or plies > MOST_PLIES:
            raise Refusal(
                "The file is too long to open at once: split it before game %(game)s.",
                game=game.number,
            )
        found.append(_record(game))
    if not found:
        raise Refusal("There is no chess game in this file.")
    return found


def _record(game: WrittenGame, play_on: bool = False) -> Json:
    options = {
        "fen": " ".join(game.tags.get("fen", "").split()) or _listed(game),
        "play_on": play_on,
    }
    state = _opening(game, options)
    board, log = chess.Board(state["fen"]), []
    words = list(itertools.takewhile(lambda word: word not in NULL_MOVES, game.moves))
    for word in words:
        if state["result"]:
            break
        move = _parsed(game, board, word)
        log.append({"seat": state["turn"], "move": move.uci()})
        advance(state, board, move)
    stated = portable.stated_result(game)
    if result := state["result"]:
        went_on = len(log) < len(words)
        disputed = stated in WINNERS and WINNERS[stated] != result["winner"]
        # Over the board these draws must be claimed, and often are not.
        if (
            result["reason"] in ("repetition", "no_progress")
            and (went_on or disputed)
            and not play_on
        ):
            return _record(game, play_on=True)
        if went_on and result["reason"] != "material":
            raise _fault(TOO_LATE, game, board, game.moves[len(log)])
        if disputed:
            raise Refusal(portable.CONTRADICTION, game=game.number)
    elif stated in WINNERS:
        helpless = [seat for seat in (0, 1) if board.has_insufficient_material(seat == 0)]
        log.append(portable.ending(game, WINNERS[stated], helpless))
    note = portable.ANALYSIS_FOLLOWS if len(words) < len(game.moves) else None
    return portable.record("chess", game, options, log, note)


def _opening(game: WrittenGame, options: Json) -> ChessState:
    if game.tags.get("variant", "").lower() not in ORDINARY_CHESS:
        raise Refusal(
            "Game %(game)s is “%(variant)s”, and only ordinary chess can be opened.",
            game=game.number,
            variant=game.tags["variant"][:40],
        )
    try:
        return start(options)
    except Refusal:
        raise portable.bad_position(game) from None


def _listed(game: WrittenGame) -> str:
    """The FEN of a position that is given as in books: `Крg1, Лd1, пп. f2, g2`."""
    if not game.listed_pieces:
        return ""
    board = chess.Board(None)
    for colour, words in zip((chess.WHITE, chess.BLACK), game.listed_pieces, strict=True):
        for word in (word for word in words if word.lower() not in PAWNS):
            placed = re.fullmatch("(?:([KQRBN])|[Ppп])?([a-h][1-8])", _latin(word))
            if not placed or board.piece_at(square := chess.parse_square(placed[2])):
                raise portable.bad_position(game)
            kind = chess.Piece.from_symbol(placed[1] or "P").piece_type
            board.set_piece_at(square, chess.Piece(kind, colour))
    board.turn, board.castling_rights = not game.black_first, chess.BB_CORNERS
    return board.fen()


def _latin(word: str) -> str:
    return re.sub("^[КK][рp]", "K", word).translate(SPELLINGS)


def _parsed(game: WrittenGame, board: chess.Board, word: str) -> chess.Move:
    san = _latin(word).rstrip("=/-x")
    # A closing N marks a novelty, unless a pawn becomes a knight.
    if not re.fullmatch("[a-h]([27]?[-x]?[a-h])?[18]?=?N", san):
        san = re.sub("(?<=.)=?T?N$", "", san)
    if re.fullmatch("[0oO](-?[0oO]){1,2}", san):
        san = "-".join("O" * len(san.replace("-", "")))
    try:
        move = board.parse_san(_with_rank(board, san))
    except chess.AmbiguousMoveError:
        raise _fault(AMBIGUOUS, game, board, word) from None
    except chess.IllegalMoveError:
        raise _fault(ILLEGAL, game, board, word) from None
    except ValueError:
        raise _fault(UNREADABLE, game, board, word) from None
    if not move:
        raise _fault(ILLEGAL, game, board, word)
    return move


def _with_rank(board: chess.Board, san: str) -> str:
    """Russian books write a pawn's capture by its two files: `ed` for `exd5`, or `abФ`."""
    files = re.fullmatch("([a-h])x?([a-h])=?([QRBNqrbn]?)", san)
    if not files:
        return san
    captures = [
        move.uci()
        for move in board.generate_legal_captures(board.pawns)
        if move.uci()[:3:2] == files[1] + files[2]
        and files[3].lower() in ((move.uci()[4],) if move.promotion else ("", "n"))
    ]
    if len(captures) != 1:
        raise chess.AmbiguousMoveError if captures else chess.IllegalMoveError
    return captures[0]


def _fault(message: str, game: WrittenGame, board: chess.Board, word: str) -> Refusal:
    dots = "." if board.turn == chess.WHITE else "..."
    move = f"{board.fullmove_number}{dots} {word[:20]}"
    return Refusal(message, game=game.number, move=move)
