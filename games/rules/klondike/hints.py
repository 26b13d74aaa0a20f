"""Hints from the view alone.

A hint either cannot be reversed, or starts a shortest way to a move that cannot be. So
following hints never goes back and forth.
"""

from collections import deque
from collections.abc import Sequence

from games.engine.game import Json, View
from games.rules.klondike.layout import FOUNDATION, WASTE, Layout, Step, layout_of, reachable

POSITIONS = 400


def hint(view: View) -> Json:
    table = layout_of(view["columns"], view["covered"], view["foundations"])
    top = [Step(card, WASTE, to) for card in view["waste"][-1:] for to in table.targets(card)]
    steps = [*table.column_steps(), *top]
    homeward = [step for step in steps if step.target == FOUNDATION]
    if spare := [step for step in homeward if table.is_spare(step.card)]:
        return _advice(spare[0], "foundation")
    if uncovering := [step for step in steps if table.uncovers(step)]:
        return _advice(max(uncovering, key=lambda step: table.covered[step.source]), "uncover")
    if top:
        return _advice(top[0], "waste")
    unseen = view["stock"] > len(view["seen_stock"])
    waiting = view["waste"][-1:] if unseen else _within_reach(view)
    if not unseen and any(table.targets(card) for card in waiting):
        return _advice("draw", "stock")
    if step := _preparation(table, waiting, take_back=not unseen):
        return _advice(step, "prepare")
    if homeward:
        return _advice(homeward[0], "foundation")
    return _advice("draw", "stock") if unseen else {"move": None, "reason": "stuck"}


def is_stuck(view: View) -> bool:
    return view["stock"] == len(view["seen_stock"]) and hint(view)["move"] is None


def _advice(move: Step | str, reason: str) -> Json:
    return {"move": str(move), "reason": reason}


def _within_reach(view: View) -> list[str]:
    talon = view["waste"] + view["seen_stock"][::-1]
    places = reachable(len(talon), len(view["waste"]), view["options"]["draw"])
    return [talon[place] for place in places]


def _preparation(table: Layout, waiting: Sequence[str], take_back: bool) -> Step | None:
    """The first of the fewest steps after which a card turns up or leaves the talon."""
    queue: deque[tuple[Layout, Step | None]] = deque([(table, None)])
    seen = {table}
    for _ in range(POSITIONS):
        if not queue:
            break
        position, first = queue.popleft()
        steps = list(position.column_steps())
        if any(map(position.uncovers, steps)) or any(map(position.targets, waiting)):
            return first
        if take_back:
            steps += [s for s in position.foundation_steps() if not position.is_spare(s.card)]
        for step in steps:
            if not _is_idle(position, step) and (after := position.after(step)) not in seen:
                seen.add(after)
                queue.append((after, first or step))
    return None


def _is_idle(table: Layout, step: Step) -> bool:
    """A king going from one empty column to another."""
    return step.target >= 0 and not table.columns[step.target] and table.lifts_column(step)
