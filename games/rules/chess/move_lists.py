"""The search's legal moves, the most promising first.

Making python-chess's moves one by one would be half of a bot's time. So the usual ones are read
from its tables of attacks, in its order, and it is asked only about checks and special moves.
"""

from collections.abc import Iterable
from operator import itemgetter

import chess
from chess import (
    BB_DIAG_ATTACKS,
    BB_DIAG_MASKS,
    BB_FILE_ATTACKS,
    BB_FILE_MASKS,
    BB_KING_ATTACKS,
    BB_KNIGHT_ATTACKS,
    BB_PAWN_ATTACKS,
    BB_RANK_ATTACKS,
    BB_RANK_MASKS,
)

from games.rules.chess.judgement import WORTH, Tables

Move = tuple[chess.Square, chess.Square, chess.PieceType | None]
Urgent = list[tuple[int, Move]]
"""Moves, each after its urgency."""
Reach = list[tuple[chess.Square, int]]
"""Pieces' squares, each with the mask of where it may go."""
SEVENTH_RANK = (chess.BB_RANK_2, chess.BB_RANK_7)
STRAIGHT = [BB_RANK_ATTACKS[at][0] | BB_FILE_ATTACKS[at][0] for at in chess.SQUARES]
DIAGONAL = [BB_DIAG_ATTACKS[at][0] for at in chess.SQUARES]


def is_attacked(board: chess.Board, at: chess.Square) -> bool:
    """By the side that is not to move. Most squares have no long piece on their lines."""
    rival, occupied = board.occupied_co[not board.turn], board.occupied
    straight = (board.rooks | board.queens) & rival & STRAIGHT[at]
    diagonal = (board.bishops | board.queens) & rival & DIAGONAL[at]
    near = BB_KNIGHT_ATTACKS[at] & board.knights | BB_PAWN_ATTACKS[board.turn][at] & board.pawns
    return bool(
        (near | BB_KING_ATTACKS[at] & board.kings) & rival
        or (diagonal and diagonal & BB_DIAG_ATTACKS[at][BB_DIAG_MASKS[at] & occupied])
        or (straight and straight & _along_lines(at, occupied))
    )


def _along_lines(at: chess.Square, occupied: int) -> int:
    along_rank = BB_RANK_ATTACKS[at][BB_RANK_MASKS[at] & occupied]
    return along_rank | BB_FILE_ATTACKS[at][BB_FILE_MASKS[at] & occupied]


class MoveLists:
    """For a board that changes in place. `kinds` are its pieces' types by square."""

    def __init__(self, board: chess.Board, tables: Tables) -> None:
        self.board, self.tables = board, tables
        self.steps: dict[tuple[bool, int, chess.Square, int], Urgent] = {}
        self.pushes: dict[tuple[bool, int, int], Urgent] = {}

    def loud_and_quiet(self, kinds: bytearray, is_check: bool) -> tuple[list[Move], list[Move]]:
        board = self.board
        colour, empty = board.turn, ~board.occupied
        pawns = board.pawns & board.occupied_co[colour]
        if is_check or pawns & SEVENTH_RANK[colour]:
            loud, quiet = self._rated(kinds, board.generate_legal_moves())
            return _by_urgency(loud), _by_urgency(quiet)
        pins, rival = self._pins(), board.occupied_co[not colour]
        reach, quiet = self._reach(kinds, rival | empty, pins), []
        for origin, targets in reach:
            key = colour, kinds[origin], origin, targets & empty
            quiet += self.steps.get(key) or self._steps(*key)
        if board.castling_rights & board.occupied_co[colour]:
            quiet += self._rated(kinds, board.generate_castling_moves())[1]
        for origin, line in pins.items():
            if line != chess.BB_FILES[origin % 8]:
                pawns &= ~(1 << origin)
        once = (pawns << 8 if colour else pawns >> 8) & empty
        twice = (once << 8 & chess.BB_RANK_4 if colour else once >> 8 & chess.BB_RANK_5) & empty
        quiet += self.pushes.get((colour, once, twice)) or self._pushes(colour, once, twice)
        if board.ep_square:
            quiet += self._rated(kinds, board.generate_legal_ep())[1]
        return _by_urgency(self._captures(kinds, reach, rival, pins)), _by_urgency(quiet)

    def worthwhile(self, kinds: bytearray, prizes: int) -> list[Move]:
        """Out of check: new queens, and captures of prizes but for defended ones that cost more."""
        board = self.board
        prizes &= board.occupied_co[not board.turn]
        if board.pawns & board.occupied_co[board.turn] & SEVENTH_RANK[board.turn]:
            found = board.generate_legal_moves(chess.BB_ALL, prizes | chess.BB_BACKRANKS)
            loud = self._rated(kinds, found)[0]
        elif prizes:
            pins = self._pins()
            loud = self._captures(kinds, self._reach(kinds, prizes, pins), prizes, pins)
        else:
            return []
        return [move for move in _by_urgency(loud) if self._is_worthwhile(kinds, move, prizes)]

    def _is_worthwhile(self, kinds: bytearray, move: Move, prizes: int) -> bool:
        origin, target, promotion = move
        if promotion:
            return promotion == chess.QUEEN
        is_dear = WORTH[kinds[origin]] > WORTH[kinds[target]] + 50
        return bool(prizes >> target & 1) and not (is_dear and is_attacked(self.board, target))

    def _pins(self) -> dict[chess.Square, int]:
        """The pieces that shield their king, each with the line that it must keep to."""
        board, pins = self.board, {}
        king = (board.kings & board.occupied_co[board.turn]).bit_length() - 1
        snipers = (board.rooks | board.queens) & STRAIGHT[king]
        snipers |= (board.bishops | board.queens) & DIAGONAL[king]
        if snipers := snipers & board.occupied_co[not board.turn]:
            for sniper in chess.scan_reversed(snipers):
                if (shield := chess.between(king, sniper) & board.occupied).bit_count() == 1:
                    pins[shield.bit_length() - 1] = chess.ray(king, sniper)
        return pins

    def _reach(self, kinds: bytearray, wanted: int, pins: dict[chess.Square, int]) -> Reach:
        """Of the pieces other than pawns."""
        board, reach = self.board, []
        pieces, occupied = board.occupied_co[board.turn] & ~board.pawns, board.occupied
        while pieces:
            at = pieces.bit_length() - 1
            pieces ^= 1 << at
            if (kind := kinds[at]) == chess.KNIGHT:
                targets = BB_KNIGHT_ATTACKS[at] & wanted
            elif kind == chess.KING:
                if targets := BB_KING_ATTACKS[at] & wanted:
                    free = chess.scan_reversed(targets)
                    targets = sum([1 << to for to in free if not is_attacked(board, to)])
            else:
                targets = 0 if kind == chess.BISHOP else _along_lines(at, occupied) & wanted
                if kind != chess.ROOK:
                    targets |= BB_DIAG_ATTACKS[at][BB_DIAG_MASKS[at] & occupied] & wanted
            if targets:
                reach.append((at, targets & pins[at] if at in pins else targets))
        return reach

    def _captures(
        self, kinds: bytearray, reach: Reach, prizes: int, pins: dict[chess.Square, int]
    ) -> Urgent:
        board, found = self.board, list[tuple[int, Move]]()
        left, right = prizes & ~chess.BB_FILE_H, prizes & ~chess.BB_FILE_A
        behind = left >> 7 | right >> 9 if board.turn else left << 9 | right << 7
        if pawns := behind & board.pawns & board.occupied_co[board.turn]:
            attacks = BB_PAWN_ATTACKS[board.turn]
            reach = reach + [
                (at, attacks[at] & pins.get(at, -1)) for at in chess.scan_reversed(pawns)
            ]
        for origin, targets in reach:
            victims = targets & prizes
            while victims:
                target = victims.bit_length() - 1
                victims ^= 1 << target
                found.append((10 * WORTH[kinds[target]] - kinds[origin], (origin, target, None)))
        return found

    def _steps(self, colour: bool, kind: int, origin: chess.Square, targets: int) -> Urgent:
        worth = self.tables[colour][kind]
        steps: Urgent = [
            (worth[to] - worth[origin], (origin, to, None)) for to in chess.scan_reversed(targets)
        ]
        self.steps[colour, kind, origin, targets] = steps
        return steps

    def _pushes(self, colour: bool, once: int, twice: int) -> Urgent:
        worth, step = self.tables[colour][chess.PAWN], 8 if colour else -8
        pushes: Urgent = [
            (worth[to] - worth[to - far], (to - far, to, None))
            for targets, far in ((once, step), (twice, 2 * step))
            for to in chess.scan_reversed(targets)
        ]
        self.pushes[colour, once, twice] = pushes
        return pushes

    def _rated(self, kinds: bytearray, found: Iterable[chess.Move]) -> tuple[Urgent, Urgent]:
        tables, loud, quiet = self.tables[self.board.turn], [], []
        for move in found:
            origin, target, promotion = plain = move.from_square, move.to_square, move.promotion
            if promotion or kinds[target]:
                gain = WORTH[kinds[target]] + WORTH[promotion or 0]
                loud.append((10 * gain - kinds[origin], plain))
            else:
                quiet.append((tables[kinds[origin]][target] - tables[kinds[origin]][origin], plain))
        return loud, quiet


_urgency, _move = itemgetter(0), itemgetter(1)


def _by_urgency(moves: Urgent) -> list[Move]:
    moves.sort(key=_urgency, reverse=True)
    return list(map(_move, moves))
