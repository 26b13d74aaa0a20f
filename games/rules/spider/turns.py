"""The moves: which are legal, why the others are not, and what they do."""

from games.engine.events import Event
from games.engine.texts import Refusal
from games.rules.spider.runs import COLUMNS, FULL_RUN, Step, fits, must_fill, run_size, steps
from games.rules.spider.state import SpiderState

NUMBERS = {str(index + 1): index for index in range(COLUMNS)}


def legal(state: SpiderState) -> list[str]:
    moves = [str(step) for step in steps(state["columns"])]
    if state["stock"] and not _must_fill(state):
        moves.append("deal")
    # A dead position stays open, so that the player can still undo.
    return moves or ["pass"]


def play(state: SpiderState, move: str) -> list[Event]:
    match move.split():
        case ["deal"]:
            event = _deal_row(state)
        case ["move", start, end, size] if {start, end} <= NUMBERS.keys() and size.isdecimal():
            event = _move(state, Step(NUMBERS[start], NUMBERS[end], int(size)))
        case ["pass"]:
            if legal(state) == ["pass"]:
                return [{"type": "pass"}]
            raise Refusal("There is still a move to make in this patience.")
        case _:
            raise Refusal(
                "A move in Spider is “deal” or “move FROM TO COUNT”, such as “move 3 10 2”."
            )
    state["moves"] += 1
    return [event, *(each for index in range(COLUMNS) for each in _settle(state, index))]


def _must_fill(state: SpiderState) -> bool:
    return must_fill(state["columns"], sum(map(len, state["hidden"])))


def _deal_row(state: SpiderState) -> Event:
    if not state["stock"]:
        raise Refusal("All five deals have been made.")
    if _must_fill(state):
        raise Refusal("Fill every empty column before you deal.")
    for column in state["columns"]:
        column.append(state["stock"].pop())
    return {"type": "row", "cards": [column[-1] for column in state["columns"]]}


def _move(state: SpiderState, step: Step) -> Event:
    source, target = state["columns"][step.source], state["columns"][step.target]
    if step.source == step.target:
        raise Refusal("The card is already in that pile.")
    if not step.size:
        raise Refusal("Move at least one card.")
    if step.size > len(source):
        raise Refusal("That column does not have so many face-up cards.")
    if step.size > run_size(source):
        raise Refusal("Only cards of one suit, in descending order, move together.")
    cards = source[-step.size :]
    if target and not fits(cards[0], target[-1]):
        raise Refusal("A card goes only on the next higher rank.")
    del source[-step.size :]
    target += cards
    return {"type": "move", "cards": cards, "from": step.source + 1, "to": step.target + 1}


def _settle(state: SpiderState, index: int) -> list[Event]:
    column, hidden = state["columns"][index], state["hidden"][index]
    events: list[Event] = []
    if run_size(column) == FULL_RUN:
        state["completed"].append(column[-1][1])
        del column[-FULL_RUN:]
        events.append({"type": "run", "column": index + 1, "suit": state["completed"][-1]})
    if hidden and not column:
        column.append(hidden.pop())
        events.append({"type": "turn", "column": index + 1, "card": column[0]})
    return events
