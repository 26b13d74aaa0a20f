"""The moves: which are legal, why the others are not, and what they do."""

from games.engine.events import Event
from games.engine.texts import Refusal
from games.rules.klondike.layout import (
    COLUMNS,
    FOUNDATION,
    KING,
    RANK,
    SUIT,
    WASTE,
    Step,
    reachable,
)
from games.rules.klondike.state import KlondikeState, layout, talon

TARGETS = {"f": FOUNDATION} | {str(index + 1): index for index in range(COLUMNS)}
PILE_NAMES = {index: name for name, index in TARGETS.items()} | {WASTE: "w"}


def legal(state: KlondikeState) -> list[str]:
    table = layout(state)
    steps = [Step(card, WASTE, to) for card in state["waste"][-1:] for to in table.targets(card)]
    moves = [str(step) for step in (*steps, *table.column_steps(), *table.foundation_steps())]
    if state["stock"] or state["waste"]:
        moves.insert(0, "draw")
    if finishing_moves(state):
        moves.append("finish")
    # A dead position stays open, so that the player can still undo.
    return moves or ["pass"]


def play(state: KlondikeState, move: str) -> list[Event]:
    match move.split():
        case ["draw"]:
            return [_draw(state)]
        case ["move", card, target] if card in RANK and target in TARGETS:
            return _move(state, card, TARGETS[target])
        case ["finish"]:
            if moves := finishing_moves(state):
                return [{"type": "finish"}, *(e for each in moves for e in play(state, each))]
            raise Refusal(
                "The game cannot finish by itself yet: some cards still need your choice."
            )
        case ["pass"]:
            if legal(state) == ["pass"]:
                return [{"type": "pass"}]
            raise Refusal("There is still a move to make in this patience.")
    raise Refusal("A move in Klondike looks like “draw”, “move 7H 3”, “move AS f” or “finish”.")


def finishing_moves(state: KlondikeState) -> list[str]:
    """Draws and moves to the foundations that win, if every card is known and they suffice."""
    if any(state["hidden"]) or (state["stock"] and not _stock_tells_nothing(state)):
        return []
    table, cards, turned = layout(state), list(talon(state)), len(state["waste"])
    moves: list[str] = []
    while min(table.foundations) < KING:
        places = reachable(len(cards), turned, state["options"]["draw"])
        free = [(0, RANK[c[-1]], c[-1], source) for source, c in enumerate(table.columns) if c]
        free += [(draws, 0, cards[place], WASTE) for place, draws in places.items()]
        ready = [item for item in free if table.foundations[SUIT[item[2]]] == RANK[item[2]] - 1]
        if not ready:
            return []
        draws, _, card, source = min(ready)
        if source == WASTE:
            turned = cards.index(card)
            cards.remove(card)
        step = Step(card, source, FOUNDATION)
        moves += ["draw"] * draws + [str(step)]
        table = table.after(step)
    return moves


def _stock_tells_nothing(state: KlondikeState) -> bool:
    # Drawing three, whether a finish works would hint at the order of an unseen stock.
    return state["recycled"] or state["options"]["draw"] == 1


def _draw(state: KlondikeState) -> Event:
    stock, waste = state["stock"], state["waste"]
    if not stock and not waste:
        raise Refusal("The stock and the waste are both empty.")
    state["moves"] += 1
    if not stock:
        state["stock"], state["waste"], state["recycled"] = waste[::-1], [], True
        return {"type": "recycle", "count": len(waste)}
    cards = [stock.pop() for _ in range(min(state["options"]["draw"], len(stock)))]
    waste += cards
    return {"type": "draw", "cards": cards}


def _move(state: KlondikeState, card: str, target: int) -> list[Event]:
    source = _source_of(state, card)
    column = state["columns"][source] if source >= 0 else [card]
    run = column[column.index(card) :]
    table, step = layout(state), Step(card, source, target)
    if target not in table.targets(card, alone=len(run) == 1):
        raise _misfit(state, step, run)
    after = table.after(step, state["hidden"])
    state["columns"] = [list(column) for column in after.columns]
    state["foundations"] = list(after.foundations)
    state["moves"] += 1
    if source == WASTE:
        state["waste"].pop()
    events: list[Event] = [
        {"type": "move", "cards": run, "from": PILE_NAMES[source], "to": PILE_NAMES[target]}
    ]
    if table.uncovers(step):
        events.append({"type": "turn", "column": source + 1, "card": state["hidden"][source].pop()})
    return events


def _source_of(state: KlondikeState, card: str) -> int:
    for index, column in enumerate(state["columns"]):
        if card in column:
            return index
    if state["waste"][-1:] == [card]:
        return WASTE
    if state["foundations"][SUIT[card]] == RANK[card]:
        return FOUNDATION
    if card in state["waste"] or state["foundations"][SUIT[card]] > RANK[card]:
        raise Refusal("Only the top card of the waste or of a foundation can be played.")
    # One answer for the stock and for the columns, or asking would find a hidden card.
    raise Refusal("That card is not face up yet.")


def _misfit(state: KlondikeState, step: Step, run: list[str]) -> Refusal:
    if step.source == step.target:
        return Refusal("The card is already in that pile.")
    if step.target == FOUNDATION:
        if len(run) > 1:
            return Refusal("Cards go to a foundation one at a time.")
        return Refusal("A foundation is built in one suit, in order from the ace.")
    column = state["columns"][step.target]
    if not column:
        return Refusal("Only a king goes on an empty column.")
    if RANK[column[-1]] != RANK[step.card] + 1:
        return Refusal("A card goes only on the next higher rank.")
    return Refusal("Colours must alternate: red on black, black on red.")
