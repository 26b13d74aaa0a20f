"""Ugolki as the site sees it."""

from collections.abc import Sequence
from random import Random
from typing import TypedDict

from games.engine.events import Event
from games.engine.game import Due, Game, Prompt, View, places_by
from games.engine.options import Options, Preset
from games.engine.texts import N_
from games.rules.ugolki import board, bots, refusals
from games.rules.ugolki.habits import HABITS
from games.rules.ugolki.review import UgolkiJudge

PASS_SECONDS = 1.5


class UgolkiState(TypedDict):
    options: Options
    board: str
    moves: list[str]
    last: Event | None
    result: board.Result | None


class Ugolki(Game[UgolkiState]):
    name = "ugolki"
    instant_bots = ("easy",)
    title = N_("Ugolki")
    blurb = N_("Step and jump your nine pieces into the rival's corner first.")
    presets = (Preset("standard", N_("Classic ugolki")),)
    blends = {"medium": (25, 50, 75)}
    sides = (N_("White"), N_("Black"))
    has_secrets = False
    has_hints = True
    habits = HABITS
    allows_undo = True
    allows_draws = True
    has_time_bank = True

    def start(self, seats: int, options: Options) -> UgolkiState:
        return UgolkiState(options=options, board=board.START, moves=[], last=None, result=None)

    def due(self, state: UgolkiState) -> Due:
        if result := state["result"]:
            return Due(places=places_by([seat == result["winner"] for seat in (0, 1)]))
        return Due(seats=(len(state["moves"]) % 2,))

    def moves(self, state: UgolkiState, seat: int) -> list[str]:
        return [board.spelled(path) for path in board.paths(state["board"], seat)] or ["pass"]

    def play(self, state: UgolkiState, seat: int, move: str) -> list[Event]:
        path = refusals.checked(state["board"], seat, move)
        event: Event = {
            "type": "move" if path else "pass",
            "seat": seat,
            "piece": board.PIECES[seat],
            "path": [board.NAMES[square] for square in path],
            "captured": [],
            "notation": move,
        }
        state["board"], state["last"] = board.after(state["board"], path), event
        state["moves"].append(move)
        state["result"] = board.result(state["board"], len(state["moves"]))
        return [event, {"type": "end", **state["result"]}] if state["result"] else [event]

    def view(self, state: UgolkiState, seat: int | None) -> View:
        return {
            **state,
            "seat": seat,
            "turn": len(state["moves"]) % 2,
            "first": {"number": 1, "seat": 0},
            "at_home": board.at_home(state["board"]),
            "arrived": board.arrived(state["board"]),
            "limits": {"leave_home": board.LEAVE_HOME_BY, "last_move": board.LAST_MOVE},
        }

    def choose(self, bot: str, view: View, legal: Sequence[str], rng: Random) -> str:
        return bots.choose(bot, view, rng)

    def prompt(self, state: UgolkiState, seat: int, alone: bool) -> Prompt | None:
        return None if board.paths(state["board"], seat) else Prompt("pass", PASS_SECONDS)

    def judge(self) -> UgolkiJudge:
        return UgolkiJudge()

    def layout(self, state: UgolkiState) -> str:
        return f"{state['board']} {len(state['moves']) % 2}"

    def meaning(self, state: UgolkiState) -> object:
        return state["board"]
