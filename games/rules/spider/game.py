"""Spider as the site sees it."""

from collections.abc import Sequence
from random import Random

from games.engine.chance import Shuffle
from games.engine.events import Event, of_type
from games.engine.game import Due, Game, Json, View
from games.engine.options import Option, Options
from games.engine.review import Words, words
from games.engine.texts import N_
from games.rules.spider import hints, turns
from games.rules.spider.runs import COLUMNS
from games.rules.spider.state import SpiderState, deal, is_won, pack, start

SUIT_COUNTS = {1: N_("One suit"), 2: N_("Two suits"), 4: N_("Four suits")}


class Spider(Game[SpiderState]):
    name = "spider"
    title = N_("Spider")
    blurb = N_("Untangle two packs into eight runs from king to ace.")
    seat_counts = range(1, 2)
    usual_seats = 1
    options = (Option("suits", N_("Suits in play"), 1, SUIT_COUNTS),)
    figure_labels = {"moves": N_("Moves made"), "runs": N_("Runs completed")}
    has_hints = True
    runs_on_device = True
    allows_undo = True

    def start(self, seats: int, options: Options) -> SpiderState:
        return start(options)

    def due(self, state: SpiderState) -> Due:
        if not state["dealt"]:
            return Due(chance=Shuffle(pack(state["options"]["suits"])))
        return Due(places=[1]) if is_won(state) else Due(seats=(0,))

    def deal(self, state: SpiderState, outcome: str) -> list[Event]:
        deal(state, outcome.split())
        return [{"type": "deal", "cards": [column[0] for column in state["columns"]]}]

    def moves(self, state: SpiderState, seat: int) -> list[str]:
        return turns.legal(state)

    def play(self, state: SpiderState, seat: int, move: str) -> list[Event]:
        events = turns.play(state, move)
        return [*events, {"type": "won"}] if is_won(state) else events

    def view(self, state: SpiderState, seat: int | None) -> View:
        view: View = {
            "seat": seat,
            "options": state["options"],
            "columns": state["columns"],
            "covered": [len(hidden) for hidden in state["hidden"]],
            "deals": len(state["stock"]) // COLUMNS,
            "completed": state["completed"],
            "moves": state["moves"],
            "won": is_won(state),
        }
        return view | {"stuck": bool(self.due(state).seats) and hints.is_stuck(view)}

    def open_view(self, state: SpiderState, seat: int | None) -> View:
        return self.view(state, seat) | {"hidden": state["hidden"], "stock_cards": state["stock"]}

    def hint(self, view: View, legal: Sequence[str], rng: Random) -> Json:
        return hints.hint(view)

    def choose(self, bot: str, view: View, legal: Sequence[str], rng: Random) -> str:
        return hints.hint(view)["move"] or rng.choice(legal)

    def turning_moment(self, events: Sequence[Sequence[Event]]) -> tuple[int, Words] | None:
        turned = of_type(events, "turn")
        return (turned[-1][0], words(N_("The last card to come face up"))) if turned else None

    def figures(self, state: SpiderState, seat: int) -> dict[str, int]:
        return {"moves": state["moves"], "runs": len(state["completed"])}
