"""What a seat may see."""

from games.engine.game import View
from games.rules.kon import odds
from games.rules.kon.state import KonState, ante, living

PUBLIC = ("options", "round", "first", "turn", "pot", "chips", "status", "towers", "sums")


def view_of(state: KonState, seat: int | None) -> View:
    fields: View = dict(state)
    view = {key: fields[key] for key in PUBLIC} | {
        "seat": seat,
        "hand": [] if seat is None else state["hands"][seat],
        "hand_sizes": [len(hand) for hand in state["hands"]],
        "deck": len(state["deck"]),
        "discard": state["discard"],
        "ante": ante(state["round"], state["options"]),
        "honour": [other for other in living(state) if not state["opening_chips"][other]],
        "summary": state["summary"],
    }
    return view | {"settled": not state["awaited"] and odds.nothing_to_gain(view)}
