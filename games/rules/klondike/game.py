"""Klondike as the site sees it."""

from collections.abc import Sequence
from random import Random

from games.engine.cards import DECK_52
from games.engine.chance import Shuffle
from games.engine.events import Event, of_type
from games.engine.game import Daily, Due, Game, Json, View
from games.engine.options import Option, Options
from games.engine.review import Words, words
from games.engine.texts import N_
from games.rules.klondike import hints, solver, turns
from games.rules.klondike.state import KlondikeState, deal, is_won, start


class Klondike(Game[KlondikeState]):
    name = "klondike"
    title = N_("Klondike")
    blurb = N_("The classic patience: gather each suit from ace to king.")
    seat_counts = range(1, 2)
    usual_seats = 1
    options = (
        Option("draw", N_("Cards from the stock"), 1, {1: N_("Draw one"), 3: N_("Draw three")}),
        Option("winnable", N_("Only deals that can be won"), False, suggested=True),
    )
    figure_labels = {"moves": N_("Moves made")}
    has_hints = True
    runs_on_device = True
    allows_undo = True
    daily = Daily(N_("Klondike of the day"), {"winnable": True})

    def start(self, seats: int, options: Options) -> KlondikeState:
        return start(options)

    def due(self, state: KlondikeState) -> Due:
        if not state["dealt"]:
            return Due(chance=Shuffle(DECK_52, picked=state["options"]["winnable"]))
        return Due(places=[1]) if is_won(state) else Due(seats=(0,))

    def pick(self, state: KlondikeState, rng: Random) -> str:
        return " ".join(solver.winnable_deal(state["options"], rng))

    def deal(self, state: KlondikeState, outcome: str) -> list[Event]:
        deal(state, outcome.split())
        return [{"type": "deal", "cards": [column[0] for column in state["columns"]]}]

    def moves(self, state: KlondikeState, seat: int) -> list[str]:
        return turns.legal(state)

    def play(self, state: KlondikeState, seat: int, move: str) -> list[Event]:
        events = turns.play(state, move)
        return [*events, {"type": "won"}] if is_won(state) else events

    def view(self, state: KlondikeState, seat: int | None) -> View:
        view: View = {
            "seat": seat,
            "options": state["options"],
            "columns": state["columns"],
            "covered": [len(hidden) for hidden in state["hidden"]],
            "foundations": state["foundations"],
            "waste": state["waste"],
            "stock": len(state["stock"]),
            "seen_stock": state["stock"] if state["recycled"] else [],
            "moves": state["moves"],
            "won": is_won(state),
        }
        return view | {"stuck": bool(self.due(state).seats) and hints.is_stuck(view)}

    def open_view(self, state: KlondikeState, seat: int | None) -> View:
        return self.view(state, seat) | {"hidden": state["hidden"], "stock_cards": state["stock"]}

    def hint(self, view: View, legal: Sequence[str], rng: Random) -> Json:
        return {"move": "finish", "reason": "finish"} if "finish" in legal else hints.hint(view)

    def choose(self, bot: str, view: View, legal: Sequence[str], rng: Random) -> str:
        return self.hint(view, legal, rng)["move"] or rng.choice(legal)

    def turning_moment(self, events: Sequence[Sequence[Event]]) -> tuple[int, Words] | None:
        turned = of_type(events, "turn")
        return (turned[-1][0], words(N_("The last card to come face up"))) if turned else None

    def figures(self, state: KlondikeState, seat: int) -> dict[str, int]:
        return {"moves": state["moves"]}
