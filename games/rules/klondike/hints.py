"""Hints from the view alone.

A hint either cannot be reversed, or starts a shortest way to a move that cannot be. So
following hints never goes back and forth.
"""

from collections import deque
from collections.abc import Sequence

from games.engine.game import Json, View
from games.rules.klondike.layout import FOUNDATION, WASTE, Layout, Step, layout_of, reachable

POSITIONS = 4000
GLANCE_POSITIONS = 300
"""For the flag in every view, which must be cheap."""


def hint(view: View, budget: int = POSITIONS) -> Json:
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
    step, thorough = _preparation(table, waiting, not unseen, budget)
    if step:
        return _advice(step, "prepare")
    if homeward:
        return _advice(homeward[0], "foundation")
    if unseen:
        return _advice("draw", "stock")
    return {"move": None, "reason": "stuck" if thorough else "unsure"}


def is_stuck(view: View) -> bool:
    return (
        view["stock"] == len(view["seen_stock"])
        and hint(view, GLANCE_POSITIONS)["reason"] == "stuck"
    )


def _advice(move: Step | str, reason: str) -> Json:
    return {"move": str(move), "reason": reason}


def _within_reach(view: View) -> list[str]:
    talon = view["waste"] + view["seen_stock"][::-1]
    places = reachable(len(talon), len(view["waste"]), view["options"]["draw"])
    return [talon[place] for place in places]


def _preparation(
    table: Layout, waiting: Sequence[str], take_back: bool, budget: int
) -> tuple[Step | None, bool]:
    """The first of the fewest steps after which a card turns up or leaves the talon.

    The second value is false if the budget ran out before the search did.
    """
    queue: deque[tuple[Layout, Step | None]] = deque([(table, None)])
    seen = {table}
    for _ in range(budget):
        if not queue:
            break
        position, first = queue.popleft()
        steps = list(position.column_steps())
        if any(map(position.uncovers, steps)) or any(map(position.targets, waiting)):
            return first, True
        if take_back:
            steps += [s for s in position.foundation_steps() if not position.is_spare(s.card)]
        for step in steps:
            if not _is_idle(position, step) and (after := position.after(step)) not in seen:
                seen.add(after)
                queue.append((after, first or step))
    return None, not queue


def _is_idle(table: Layout, step: Step) -> bool:
    """A king going from one empty column to another."""
    return step.target >= 0 and not table.columns[step.target] and table.lifts_column(step)
