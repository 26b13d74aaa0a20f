"""Hints from the view alone.

A gain is a completed run, a turned card, or one more card on its own suit. A hint makes a
gain, starts a shortest way to one, tidies up for good, or gets on with the next deal. So
following hints never goes back and forth.
"""

from collections import deque
from collections.abc import Sequence

from games.engine.game import Json, View
from games.rules.spider.runs import (
    COLUMNS,
    FULL_RUN,
    RANK,
    Step,
    fits,
    joins,
    must_fill,
    run_size,
    steps,
)

POSITIONS = 200
Table = tuple[tuple[str, ...], ...]


def hint(view: View) -> Json:
    table: Table = tuple(map(tuple, view["columns"]))
    covered, moves = view["covered"], _sensible(table)
    if completing := [step for step in moves if _completes(table, step)]:
        return _advice(completing[0], "run")
    if not (view["deals"] and _needs_every_run(table, covered)):
        if gaining := [step for step in moves if _gains(table, covered, step)]:
            best = max(gaining, key=lambda step: _worth(table, covered, step))
            return _advice(best, "uncover" if _uncovers(table, covered, best) else "join")
        if first := _preparation(table, covered):
            return _advice(first, "prepare")
        if tidying := [step for step in moves if _tidies(table, step)]:
            return _advice(max(tidying, key=lambda step: _worth(table, covered, step)), "tidy")
    if not view["deals"]:
        return {"move": None, "reason": "stuck"}
    if must_fill(table, sum(covered)):
        return _advice(_filling(table), "fill")
    return _advice("deal", "deal")


def is_stuck(view: View) -> bool:
    return not view["deals"] and hint(view)["move"] is None


def _advice(move: Step | str, reason: str) -> Json:
    return {"move": str(move), "reason": reason}


def _sensible(table: Table) -> list[Step]:
    """Steps that leave no fewer cards on their own suit, and use the first empty column."""
    first_empty = table.index(()) if () in table else None
    return [
        step
        for step in steps(table)
        if (table[step.target] or step.target == first_empty) and _joined(table, step) >= 0
    ]


def _joined(table: Table, step: Step) -> int:
    """The change in the number of cards that lie on their own suit."""
    source, target = table[step.source], table[step.target]
    card = source[-step.size]
    made = bool(target) and joins(card, target[-1])
    broken = step.size < len(source) and joins(card, source[-step.size - 1])
    return made - broken


def _uncovers(table: Table, covered: Sequence[int], step: Step) -> bool:
    return step.size == len(table[step.source]) and covered[step.source] > 0


def _completes(table: Table, step: Step) -> bool:
    source, target = table[step.source], table[step.target]
    return RANK[source[-1]] == 1 and run_size(target + source[-step.size :]) == FULL_RUN


def _gains(table: Table, covered: Sequence[int], step: Step) -> bool:
    return _uncovers(table, covered, step) or _joined(table, step) > 0 or _completes(table, step)


def _tidies(table: Table, step: Step) -> bool:
    """Whether a run goes from a card that it does not fit to one that it does."""
    source = table[step.source]
    return (
        bool(table[step.target])
        and step.size < len(source)
        and not fits(source[-step.size], source[-step.size - 1])
    )


def _worth(table: Table, covered: Sequence[int], step: Step) -> tuple[int, ...]:
    # High cards go first: moved later, they would have lower ones in their way.
    rank = RANK[table[step.source][-step.size]]
    return _joined(table, step), bool(table[step.target]), rank, -covered[step.source]


def _preparation(table: Table, covered: Sequence[int]) -> Step | None:
    """The first of the fewest steps that lead to a gain."""
    queue: deque[tuple[Table, Step | None]] = deque([(table, None)])
    seen = {table}
    for _ in range(POSITIONS):
        if not queue:
            break
        position, first = queue.popleft()
        for step in _sensible(position):
            if _gains(position, covered, step):
                return first
            if step.size == len(position[step.source]) and not position[step.target]:
                continue
            if (after := _after(position, step)) not in seen:
                seen.add(after)
                queue.append((after, first or step))
    return None


def _after(table: Table, step: Step) -> Table:
    columns = list(table)
    columns[step.target] += table[step.source][-step.size :]
    columns[step.source] = table[step.source][: -step.size]
    return tuple(columns)


def _needs_every_run(table: Table, covered: Sequence[int]) -> bool:
    """Whether joining two runs would only force splitting one to fill the columns for a deal."""
    cards = sum(map(len, table))
    joined = sum(sum(map(joins, column[1:], column)) for column in table)
    return not any(covered) and cards - joined <= COLUMNS <= cards


def _filling(table: Table) -> Step:
    """A step to an empty column that empties no other, and splits a run only if it must."""
    fills = [s for s in steps(table) if not table[s.target] and s.size < len(table[s.source])]
    return max(fills, key=lambda s: (_joined(table, s), RANK[table[s.source][-s.size]]))
