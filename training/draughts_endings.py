"""Draughts' tables of endings: `python -m training.draughts_endings`.

Results spread back from the captures, promotions and blocked positions, a ply at a time, until
nothing changes. Captures come from the site's own move generator. Nothing is random.
"""

import itertools
from collections.abc import Iterator
from math import comb

import numpy as np
from numpy.typing import NDArray

from games.rules.draughts.board import (
    AHEAD,
    CROWNING,
    DARK,
    EMPTY,
    RAYS,
    captures,
)
from games.rules.draughts.endings import (
    MATERIALS,
    MEN_SQUARES,
    SURE,
    TABLES,
    Army,
    key,
    plies_allowed,
)
from games.rules.draughts.state import Counts

Cells = NDArray[np.int8]
Tables = dict[tuple[int, int], Cells]
BITS = np.uint32(1) << np.arange(32, dtype=np.uint32)
NO_MOVE = np.int8(-SURE - 1)
"""Worse than any move; a ply further on, it is a loss at once."""


def armies(kings: int, men: int) -> Iterator[Army]:
    for crowned in itertools.combinations(DARK, kings):
        free = [at for at in DARK[:MEN_SQUARES] if at not in crowned]
        for plain in itertools.combinations(free, men):
            yield Army(crowned, plain)


def changed(
    army: Army, gone: tuple[int, ...], king: int | None = None, man: int | None = None
) -> Army:
    kings, men = (
        sorted(at for at in (*group, new) if at is not None and at not in gone)
        for group, new in zip(army, (king, man), strict=True)
    )
    return Army(kings, men)


def cells(masks: NDArray[np.uint32]) -> NDArray[np.bool_]:
    return masks[..., None] & BITS != 0


class Ending:
    def __init__(self, material: tuple[int, int], solved: Tables) -> None:
        self.material, self.solved = material, solved
        rows = comb(32, material[0]) * comb(MEN_SQUARES, material[1])
        self.occupied = np.full(rows, 2**32 - 1, np.uint32)
        self.exits = np.full((2, rows, 32), NO_MOVE)
        """By side to move, the best of the moves that leave this table."""
        self.must_capture = np.zeros((rows, 32), bool)
        """Where the lone king must."""
        slots = 13 * material[0] + 2 * material[1]
        self.targets = np.zeros((slots, rows), np.intp)
        self.open_to = np.zeros((slots, rows), np.uint32)
        """For each quiet move of White: the row that it leads to, and where Black allows it."""
        for army in armies(*material):
            self.list_moves(army)

    def list_moves(self, army: Army) -> None:
        row, pieces, slot = army.row, {*army.kings, *army.men}, 0
        self.occupied[row] = sum(1 << at // 2 for at in pieces)
        capturers: set[int] = set()
        for at in pieces:
            is_king = at in army.kings
            rays = [list(itertools.takewhile(lambda to: to not in pieces, r)) for r in RAYS[at]]
            for ray, opposite in zip(rays, reversed(rays), strict=True):
                capturers.update(ray if opposite else ())
                for victim in (ray if is_king else ray[:2])[:-1]:
                    self.exits[0, row, victim // 2] = SURE
                allowed = 2**32 - 1
                for to in ray if is_king else [to for to in ray[:1] if to in AHEAD["w"][at]]:
                    allowed -= 1 << to // 2
                    if not is_king and to in CROWNING["w"]:
                        self.promote(row, changed(army, (at,), king=to), allowed)
                        continue
                    moved = changed(army, (at,), *((to, None) if is_king else (None, to)))
                    self.targets[slot, row], self.open_to[slot, row] = moved.row, allowed
                    slot += 1
        board = "".join(
            "W" if at in army.kings else "w" if at in army.men else EMPTY for at in range(64)
        )
        for lone in capturers:
            self.must_capture[row, lone // 2] = True
            self.exits[1, row, lone // 2] = max(
                self.after_capture(changed(army, move.taken), move.path[-1])
                for move in captures(board[:lone] + "B" + board[lone + 1 :], 1)
            )

    def promote(self, row: int, army: Army, allowed: int) -> None:
        results = -SURE * np.sign(self.solved[army.material][1, army.row])
        best = self.exits[0, row]
        np.maximum(best, results, out=best, where=BITS & np.uint32(allowed) != 0)

    def after_capture(self, army: Army, lone: int) -> int:
        if not any(army):
            return SURE
        cell = int(self.solved[army.material][0, army.row, lone // 2])
        return -cell if len(army.kings) >= 3 else -SURE * ((cell > 0) - (cell < 0))

    def white_moves(self, black: Cells) -> Cells:
        best = self.exits[0].copy()
        for targets, open_to in zip(self.targets, self.open_to, strict=True):
            np.maximum(best, np.where(cells(open_to), -black[targets], NO_MOVE), out=best)
        return best

    def black_moves(self, white: Cells) -> Cells:
        best, results = np.full(white.T.shape, NO_MOVE), np.ascontiguousarray(-white.T)
        for at in DARK:
            for ray in RAYS[at]:
                for way in itertools.accumulate([to // 2] for to in ray):
                    is_free = self.occupied & BITS[way].sum(dtype=np.uint32) == 0
                    best[at // 2] = np.maximum(
                        best[at // 2], np.where(is_free, results[way[-1]], NO_MOVE)
                    )
        return np.where(self.must_capture, self.exits[1], best.T)

    def solve(self) -> Cells:
        table, possible = np.zeros_like(self.exits), ~cells(self.occupied)
        while True:
            best = np.stack([self.white_moves(table[1]), self.black_moves(table[0])])
            found: Cells = (best - np.sign(best)) * possible
            for side, results in enumerate(found):
                allowed = plies_allowed(self.material, bool(side), Counts())
                results[SURE - abs(results) > allowed] = 0
            if np.array_equal(found, table):
                return table
            table = found


def solve(materials: list[tuple[int, int]]) -> Tables:
    solved: Tables = {}
    for material in materials:
        solved[material] = Ending(material, solved).solve()
    return solved


def main() -> None:
    tables = {key(material): table for material, table in solve(MATERIALS).items()}
    np.savez_compressed(TABLES, allow_pickle=False, **tables)
    for name, table in tables.items():
        longest = SURE - table[0][table[0] > 0].min(initial=SURE)
        print(f"{name} against K: a win takes at most {longest} plies to a capture or promotion")


if __name__ == "__main__":
    main()
