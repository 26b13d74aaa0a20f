"""Sudoku as the site sees it."""

from collections.abc import Sequence
from random import Random

from games.engine.chance import Pick
from games.engine.events import Event, of_type
from games.engine.game import Daily, Due, Game, Json, View
from games.engine.options import Option, Options
from games.engine.review import Words, words
from games.engine.texts import N_
from games.rules.sudoku import hints, turns
from games.rules.sudoku.grid import EMPTY, conflicts, is_solved
from games.rules.sudoku.puzzles import disguise, new_puzzle, stock
from games.rules.sudoku.search import solutions
from games.rules.sudoku.turns import SudokuState

LEVELS = {
    "easy": N_("Easy puzzle"),
    "medium": N_("Medium puzzle"),
    "hard": N_("Hard puzzle"),
    "expert": N_("Expert puzzle"),
}


class Sudoku(Game[SudokuState]):
    name = "sudoku"
    title = N_("Sudoku")
    blurb = N_("Nine digits, one solution, and no guessing.")
    seat_counts = range(1, 2)
    usual_seats = 1
    options = (Option("level", N_("Difficulty of the puzzle"), "easy", LEVELS),)
    figure_labels = {"moves": N_("Moves made")}
    has_hints = True
    runs_on_device = True
    allows_undo = True
    daily = Daily(N_("Sudoku of the day"), {"level": "medium"})

    def start(self, seats: int, options: Options) -> SudokuState:
        return turns.start(options)

    def due(self, state: SudokuState) -> Due:
        if not state["puzzle"]:
            return Due(chance=Pick())
        return Due(places=[1]) if is_solved(state["grid"]) else Due(seats=(0,))

    def pick(self, state: SudokuState, rng: Random) -> str:
        return new_puzzle(state["options"]["level"], rng)

    def stock(self) -> Json:
        return {level: stock(level) for level in LEVELS}

    def pick_from_stock(self, state: SudokuState, rng: Random) -> str:
        return disguise(rng.choice(stock(state["options"]["level"])), rng)

    def deal(self, state: SudokuState, outcome: str) -> list[Event]:
        turns.check_puzzle(outcome)
        state["puzzle"] = state["grid"] = outcome
        return [{"type": "puzzle", "puzzle": outcome}]

    def moves(self, state: SudokuState, seat: int) -> list[str]:
        return turns.legal(state)

    def play(self, state: SudokuState, seat: int, move: str) -> list[Event]:
        event = turns.play(state, move)
        return [event, {"type": "won"}] if is_solved(state["grid"]) else [event]

    def view(self, state: SudokuState, seat: int | None) -> View:
        return {
            **state,
            "seat": seat,
            "conflicts": conflicts(state["grid"]),
            "won": self.due(state).places is not None,
        }

    def hint(self, view: View, legal: Sequence[str], rng: Random) -> Json:
        return hints.hint(view["puzzle"], view["grid"])

    def choose(self, bot: str, view: View, legal: Sequence[str], rng: Random) -> str:
        return self.hint(view, legal, rng)["move"]

    def turning_moment(self, events: Sequence[Sequence[Event]]) -> tuple[int, Words] | None:
        """The first wrong digit, or else the one that filled half of the empty cells."""
        digits = of_type(events, "set")
        if not digits:
            return None
        puzzle = of_type(events, "puzzle")[0][1]["puzzle"]
        solution, filled = solutions(puzzle)[0], set[int]()
        for at, event in digits:
            if str(event["digit"]) != solution[event["cell"]]:
                return at, words(N_("The first wrong digit"))
        for at, event in digits:
            filled.add(event["cell"])
            if 2 * len(filled) >= puzzle.count(EMPTY):
                return at, words(N_("Halfway, and not one wrong digit"))
        return None

    def figures(self, state: SudokuState, seat: int) -> dict[str, int]:
        return {"moves": state["moves"]}
