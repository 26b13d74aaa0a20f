"""A depth-first solver that sees every card, and deals that it has won.

It is sound but not complete: it tries only promising moves, within a budget of positions.
"""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from games.engine.cards import DECK_52
from games.engine.options import Options
from games.rules.klondike.layout import (
    FOUNDATION,
    KING,
    RANK,
    SUIT,
    WASTE,
    Layout,
    Step,
    reachable,
)
from games.rules.klondike.state import KlondikeState, deal, layout, start, talon

POSITIONS = 1500
Play = tuple[int, Step]
"""That many draws, then a step."""


class _Node(NamedTuple):
    table: Layout
    talon: tuple[str, ...]
    turned: int


def winnable_deal(options: Options, rng: Random) -> list[str]:
    cards = list(DECK_52)
    while True:
        rng.shuffle(cards)
        state = start(options)
        deal(state, cards)
        if solve(state):
            return cards


def solve(state: KlondikeState) -> list[str] | None:
    """Moves that win, or None if none were found."""
    draw = state["options"]["draw"]
    root = _Node(layout(state), talon(state), len(state["waste"]))
    stack: list[tuple[_Node, Iterator[Play], list[str]]] = [(root, _plays(root, draw), [])]
    seen = set()
    while stack:
        node, plays, _ = stack[-1]
        if min(node.table.foundations) == KING:
            return [move for *_, moves in stack for move in moves]
        if (play := next(plays, None)) is None:
            stack.pop()
            continue
        draws, step = play
        child = node._replace(table=node.table.after(step, state["hidden"]))
        if step.source == WASTE:
            place = node.talon.index(step.card)
            child = _Node(child.table, node.talon[:place] + node.talon[place + 1 :], place)
        key = (frozenset(child.table.columns), child.talon, child.turned % draw and child.turned)
        if key not in seen:
            seen.add(key)
            if len(seen) > POSITIONS:
                break
            stack.append((child, _plays(child, draw), ["draw"] * draws + [str(step)]))
    return None


def _plays(node: _Node, draw: int) -> Iterator[Play]:
    table = node.table
    plays = [(0, step) for step in table.column_steps() if _has_a_point(table, step)]
    for place, draws in reachable(len(node.talon), node.turned, draw).items():
        card = node.talon[place]
        plays += [(draws, Step(card, WASTE, target)) for target in table.targets(card)]
    for play in plays:
        step = play[1]
        # Drawing three, taking even a spare card from the talon changes what can be reached.
        harmless = draw == 1 or step.source != WASTE
        if step.target == FOUNDATION and harmless and table.is_spare(step.card):
            return iter([play])
    return iter(sorted(plays, key=lambda play: -_promise(table, play[1])))


def _has_a_point(table: Layout, step: Step) -> bool:
    if step.target == FOUNDATION or table.uncovers(step):
        return True
    if table.lifts_column(step):
        return RANK[step.card] != KING
    column = table.columns[step.source]
    freed = column[column.index(step.card) - 1]
    return table.foundations[SUIT[freed]] == RANK[freed] - 1


def _promise(table: Layout, step: Step) -> int:
    if table.uncovers(step):
        return 10 + table.covered[step.source]
    if step.target == FOUNDATION:
        return 3
    if step.source != WASTE:
        return 1
    after = table.after(step)
    opens = any(
        covered and step.target in after.targets(column[0], alone=False)
        for column, covered in zip(table.columns, table.covered, strict=True)
    )
    return 5 if opens else 2
