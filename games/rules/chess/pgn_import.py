"""PGN as records."""

import re

import chess

from games.engine import records
from games.engine.game import Json
from games.engine.texts import N_, Refusal
from games.rules.chess.pgn_text import WrittenGame, games_in
from games.rules.chess.state import ChessState, advance, start

MOST_GAMES = 200
MOST_PLIES = 19_000
ORDINARY_CHESS = ("", "standard", "chess", "normal", "from position")
WINNERS = {"10": 0, "01": 1, "1/21/2": None, "½½": None, "1/2": None}
"""By result, written without the sign between the two scores."""
# Russian piece letters, Cyrillic lookalikes, figurines, and other signs for a capture.
SPELLINGS = str.maketrans("ФЛСКасехОо♔♕♖♗♘♚♛♜♝♞×:", "QRBNacexOOKQRBNKQRBNxx", "♙♟!?+#±∓⩲⩱∞†")
UNREADABLE = N_("Game %(game)s: “%(move)s” is not a chess move.")
ILLEGAL = N_("Game %(game)s: the move %(move)s is illegal.")
AMBIGUOUS = N_("Game %(game)s: more than one piece can make the move %(move)s.")
TOO_LATE = N_("Game %(game)s: the move %(move)s comes after the end of the game.")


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
    options = {"fen": " ".join(game.tags.get("fen", "").split()), "play_on": play_on}
    state = _opening(game, options)
    board, log = chess.Board(state["fen"]), []
    for word in game.moves:
        if state["result"]:
            break
        move = _parsed(game, board, word)
        log.append({"seat": state["turn"], "move": move.uci()})
        advance(state, board, move)
    stated = _stated_result(game)
    if result := state["result"]:
        went_on = len(log) < len(game.moves)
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
            raise Refusal(
                "Game %(game)s: the stated result contradicts the final position.",
                game=game.number,
            )
    elif stated in WINNERS:
        log.append(_ending(game, board, WINNERS[stated]))
    return {
        "format": records.FORMAT,
        "game": "chess",
        "seats": 2,
        "options": {name: value for name, value in options.items() if value},
        "players": [game.tags.get(side) or "?" for side in ("white", "black")],
        "log": log,
    }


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
        raise Refusal(
            "Game %(game)s: the FEN tag is not a possible position.", game=game.number
        ) from None


def _parsed(game: WrittenGame, board: chess.Board, word: str) -> chess.Move:
    san = re.sub("^[КK][рp]", "K", word).translate(SPELLINGS).rstrip("=/-x")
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
    """Russian books write a pawn's capture by its two files: `ed` for `exd5`."""
    files = re.fullmatch("([a-h])x?([a-h])", san)
    if not files:
        return san
    captures = [
        move.uci()
        for move in board.generate_legal_captures(board.pawns)
        if move.uci()[:3:2] == files[1] + files[2]
    ]
    if len(captures) != 1:
        raise chess.AmbiguousMoveError if captures else chess.IllegalMoveError
    return captures[0]


def _fault(message: str, game: WrittenGame, board: chess.Board, word: str) -> Refusal:
    dots = "." if board.turn == chess.WHITE else "..."
    move = f"{board.fullmove_number}{dots} {word[:20]}"
    return Refusal(message, game=game.number, move=move)


def _stated_result(game: WrittenGame) -> str:
    after_moves, in_tag = (
        re.sub("[-: ]", "", result or "") for result in (game.result, game.tags.get("result"))
    )
    if after_moves in WINNERS and WINNERS.get(in_tag, WINNERS[after_moves]) != WINNERS[after_moves]:
        raise Refusal(
            "Game %(game)s: the Result tag differs from the result after the moves.",
            game=game.number,
        )
    return after_moves if after_moves in WINNERS else in_tag


def _ending(game: WrittenGame, board: chess.Board, winner: int | None) -> Json:
    if winner is None:
        return {"table": "draw"}
    on_time = "time" in game.tags.get("termination", "").lower().split()
    can_mate = not board.has_insufficient_material(winner == 0)
    return {"table": "flag" if on_time and can_mate else "resign", "seat": 1 - winner}
