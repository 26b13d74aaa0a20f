"""Chess's tables of endings, by retrograde analysis: `python -m training.chess_endings`.

An array has an axis for the white king and for each piece. Its cells are bitboards of the squares
of the black king, so one operation settles 64 positions. Nothing is random.
"""

import itertools
from collections.abc import Iterator
from functools import cache, reduce
from typing import cast

import chess
import numpy as np
from numpy.typing import NDArray

from games.rules.chess.endings import ATTACKED, MATERIALS, TABLES, king_squares

Boards = NDArray[np.uint64]
BITS = np.array(chess.BB_SQUARES, np.uint64)
NONE = np.uint64(0)


@cache
def reach(letter: str) -> Boards:
    """What a white piece attacks, by its square and the square of one piece in its way."""
    board, found = chess.BaseBoard.empty(), np.zeros((64, 64), np.uint64)
    for square, other in itertools.permutations(range(64), 2):
        board.set_piece_map(
            {square: chess.Piece.from_symbol(letter.upper()), other: chess.Piece.from_symbol("P")}
        )
        found[square, other] = board.attacks_mask(square)
    return found


def beside(boards: Boards) -> Boards:
    """The squares from which a king steps onto one of these."""
    sideways = (boards & ~np.uint64(chess.BB_FILE_H)) << 1
    sideways |= (boards & ~np.uint64(chess.BB_FILE_A)) >> 1
    row = boards | sideways
    return cast(Boards, sideways | row << 8 | row >> 8)


class Ending:
    def __init__(self, material: str) -> None:
        self.letters = "k" + material
        axes = np.indices((64,) * len(self.letters))
        self.occupied = reduce(np.bitwise_or, BITS[axes])
        self.reaches = [
            reduce(np.bitwise_and, reach(letter)[axes[at], np.delete(axes, at, 0)])
            for at, letter in enumerate(self.letters)
        ]
        impossible = np.bitwise_count(self.occupied) < len(self.letters)
        self.attacked: Boards = np.where(impossible, ~NONE, reduce(np.bitwise_or, self.reaches))
        self.room = np.where(impossible, NONE, ~self.occupied & ~self.reaches[0])

    def steps(self) -> Iterator[tuple[Boards, Boards]]:
        """For 0 moves, 1 and on: where White to move mates in so many, and Black to move loses."""
        won = np.zeros_like(self.room)
        no_stalemate = beside(~self.attacked) | self.attacked
        crowned = [Ending(letter).steps() for letter in "qr"] if "p" in self.letters else []
        while True:
            lost = self.room & no_stalemate & ~beside(~self.attacked & ~won)
            if crowned:
                lost[:, 56:] = (next(crowned[0])[1] | next(crowned[1])[1])[:, 56:]
            yield won, lost
            won = self.before(lost) & self.room & ~self.attacked

    def before(self, lost: Boards) -> Boards:
        """Where a white move leads to one of these positions."""
        found = np.zeros_like(lost)
        for axis, letter in enumerate(self.letters):
            origins, ends, reaches = (
                np.moveaxis(a, axis, 0) for a in (found, lost, self.reaches[axis])
            )
            if letter == "p":
                origins[8:56] |= ends[16:]
                unblocked = ~BITS[16:24, None] * (np.arange(64) != np.arange(16, 24)[:, None])
                origins[8:16] |= ends[24:32] & unblocked
                continue
            # The black king is in no piece's way: it would be in check with White to move.
            for square in range(64):
                for to in chess.scan_forward(int(np.bitwise_or.reduce(reach(letter)[square]))):
                    origins[square] |= ends[to] * (reaches[square] & BITS[to] != 0)
        return found


def solve(material: str) -> NDArray[np.uint8]:
    ending, kept = Ending(material), king_squares(material)

    def cells(boards: Boards) -> NDArray[np.bool_]:
        return boards[kept][..., None] & BITS != 0

    table = cells(ending.attacked) * np.uint8(ATTACKED)
    steps = itertools.pairwise(won for won, _lost in ending.steps())
    for moves, (earlier, won) in enumerate(steps, 1):
        # A pawn's wins come from other tables, so an early step may add none.
        if moves > 20 and np.array_equal(earlier, won):
            break
        table[cells(won & ~earlier)] = moves
    return table


def main() -> None:
    tables = {material: solve(material) for material in MATERIALS}
    np.savez_compressed(TABLES, allow_pickle=False, **tables)
    for material, table in tables.items():
        print(f"k{material} against k: mate in at most {table[table != ATTACKED].max()} moves")


if __name__ == "__main__":
    main()
