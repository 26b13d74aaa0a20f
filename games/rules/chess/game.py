"""Chess as the site sees it."""

from collections.abc import Sequence
from random import Random

import chess

from games.engine.events import Event
from games.engine.game import Due, Game, Json, Notation, View, places_by
from games.engine.options import Option, Options, Preset
from games.engine.texts import N_
from games.rules.chess import bots, pgn_export, pgn_import, refusals, stockfish
from games.rules.chess.habits import HABITS
from games.rules.chess.review import ChessJudge, StockfishJudge
from games.rules.chess.state import ChessState, advance, refuse_unreachable, start


class Chess(Game[ChessState]):
    name = "chess"
    title = N_("Chess")
    blurb = N_("Checkmate the rival's king.")
    options = (
        Option("fen", N_("Starting position (FEN)"), "", advanced=True),
        Option(
            "play_on",
            N_("Play on to a fivefold repetition or 75 moves"),
            False,
            advanced=True,
        ),
    )
    presets = (Preset("standard", N_("Classic chess")),)
    blends = {"easy": (25, 50, 75, 90), "medium": (50,)}
    sides = (N_("White"), N_("Black"))
    has_secrets = False
    has_hints = True
    habits = HABITS
    allows_undo = True
    allows_draws = True
    has_time_bank = True
    notation = Notation("PGN", "pgn", pgn_export.write, pgn_import.read, pgn_import.likeness)

    def start(self, seats: int, options: Options) -> ChessState:
        return start(options)

    def check_opening(self, state: ChessState) -> None:
        refuse_unreachable(chess.Board(state["fen"]))

    def due(self, state: ChessState) -> Due:
        if result := state["result"]:
            return Due(places=places_by([seat == result["winner"] for seat in (0, 1)]))
        return Due(seats=(state["turn"],))

    def moves(self, state: ChessState, seat: int) -> list[str]:
        return [move.uci() for move in chess.Board(state["fen"]).legal_moves]

    def play(self, state: ChessState, seat: int, move: str) -> list[Event]:
        board = chess.Board(state["fen"])
        return advance(state, board, refusals.checked(board, move))

    def view(self, state: ChessState, seat: int | None) -> View:
        board = chess.Board(state["fen"])
        squares = "".join(str(board.piece_at(square) or ".") for square in chess.SQUARES)
        king = squares.index("Kk"[state["turn"]])
        return {key: value for key, value in state.items() if key != "seen"} | {
            "seat": seat,
            "board": squares,
            "check": chess.SQUARE_NAMES[king] if board.is_check() else None,
        }

    def choose(self, bot: str, view: View, legal: Sequence[str], rng: Random) -> str:
        return bots.choose(bot, view, rng)

    def guest_levels(self) -> Sequence[str]:
        return ("expert",) if stockfish.program() else ()

    def hint(self, view: View, legal: Sequence[str], rng: Random) -> Json:
        return {"move": bots.choose("expert", view, rng)}

    def judge(self) -> ChessJudge:
        return (
            StockfishJudge() if stockfish.program() and not stockfish.has_failed() else ChessJudge()
        )

    def layout(self, state: ChessState) -> str:
        return " ".join(state["fen"].split()[:2])

    def meaning(self, state: ChessState) -> object:
        return state["fen"]

    def draws_on_time(self, state: ChessState, seat: int) -> bool:
        rival = chess.BLACK if seat == 0 else chess.WHITE
        return chess.Board(state["fen"]).has_insufficient_material(rival)
