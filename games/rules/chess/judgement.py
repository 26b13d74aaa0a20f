"""What a chess position is worth, in hundredths of a pawn."""

from functools import lru_cache

import chess

WORTH = (0, 100, 320, 335, 500, 950, 0)
"""By piece type."""
PASSED_PAWN = (0, 5, 10, 20, 40, 70, 110, 0)
CASTLED_KING = (20, 35, 25, -5, 0, 0, 40, 20)
REACH = {
    chess.KNIGHT: (6, 4, 2),
    chess.BISHOP: (6, 5, 2),
    chess.ROOK: (4, 5, 2),
    chess.QUEEN: (2, 10, 3),
}
"""The worth of a free square, the usual number of them, and the weight in an attack on the king."""
RUNAWAY, NO_RUN = 550, 99
"""What a pawn that cannot be caught is worth, and the length of the run where there is none."""
APART = [[chess.square_distance(one, other) for other in range(64)] for one in range(64)]
Tables = list[list[list[int]]]


def officers(board: chess.Board, colour: chess.Color) -> int:
    """The worth of a side's pieces, without its pawns."""
    kinds = (chess.KNIGHT, chess.BISHOP, chess.ROOK, chess.QUEEN)
    return sum(WORTH[kind] * chess.popcount(board.pieces_mask(kind, colour)) for kind in kinds)


def lateness(board: chess.Board) -> float:
    """From 0 in the opening and middle game to 1 in the ending."""
    left = officers(board, chess.WHITE) + officers(board, chess.BLACK)
    return min(1.0, max(0.0, (5000 - left) / 3000))


@lru_cache(maxsize=32)
def square_tables(late: float) -> Tables:
    """A piece's worth to its owner, by colour, piece type and square."""
    return [
        [
            [WORTH[kind] + round(_placing(kind, square ^ flip, late)) for square in range(64)]
            for kind in range(7)
        ]
        for flip in (56, 0)
    ]


def centrality(square: int) -> int:
    """From 0 in a corner to 6 in the middle."""
    rank, file = divmod(square, 8)
    return min(file, 7 - file) + min(rank, 7 - rank)


def _placing(kind: int, square: int, late: float) -> float:
    rank, file = divmod(square, 8)
    centre, early = centrality(square), 1 - late
    undeveloped = 15 * early * (rank == 0)
    if kind == chess.PAWN:
        claim = (-1, -2, 4, 14, 14, 0, -3, -1)[file] * min(rank - 1, 2)
        return early * claim + (2 + 5 * late) * (rank - 1)
    if kind == chess.KNIGHT:
        return 10 * centre - 35 - undeveloped / 2
    if kind == chess.BISHOP:
        return 4 * centre - 10 - undeveloped
    if kind == chess.ROOK:
        return 3 * min(file, 7 - file) + 18 * (rank == 6)
    if kind == chess.QUEEN:
        return (1 + 4 * late) * centre - 10 * (rank > 1 and not late)
    return early * (CASTLED_KING[file] - 30 * min(rank, 3)) + late * 10 * centre


def _front(colour: bool, square: int, depth: int) -> int:
    """The squares ahead, on the same and the neighbouring files."""
    return sum(
        1 << other
        for other in range(64)
        if abs(other % 8 - square % 8) <= 1
        and 0 < (other // 8 - square // 8) * (1 if colour else -1) <= depth
    )


FRONT = [[_front(colour, square, 7) for square in range(64)] for colour in (False, True)]
SHELTER = [[_front(colour, square, 2) for square in range(64)] for colour in (False, True)]


@lru_cache(maxsize=4096)
def _pawns(colour: bool, own: int, rival: int) -> tuple[int, int]:
    """The worth of a side's pawn structure, and the mask of the files that it has pawns on."""
    score = files = 0
    for square in chess.scan_forward(own):
        rank, file = divmod(square, 8)
        column = chess.BB_FILES[file]
        if not rival & FRONT[colour][square]:
            score += PASSED_PAWN[rank if colour else 7 - rank]
        score -= 14 * bool(files & column) + 10 * (not own & FRONT[True][file] & ~column)
        files |= column
    return score, files


def structure(board: chess.Board, late: float) -> int:
    """White's lead in what the squares alone do not tell: pawns, open files, bishops and kings."""
    (black, white), pawns, rooks, kings = board.occupied_co, board.pawns, board.rooks, board.kings
    whites, blacks = pawns & white, pawns & black
    lead = _set_up(chess.WHITE, whites, blacks, rooks & white, kings & white, late)
    lead -= _set_up(chess.BLACK, blacks, whites, rooks & black, kings & black, late)
    bishops = board.bishops
    lead += 30 * (((bishops & white).bit_count() > 1) - ((bishops & black).bit_count() > 1))
    if late == 1 and bool((heavy := rooks | board.queens) & white) != bool(heavy & black):
        # The mate lies beyond the search: drive the king to the edge and come close.
        colour = bool(heavy & white)
        king, prey = _king(board, colour), _king(board, not colour)
        apart = abs(prey % 8 - king % 8) + abs(prey // 8 - king // 8)
        lead += (120 - 12 * centrality(prey) - 9 * apart) * (1 if colour else -1)
    return lead


@lru_cache(maxsize=8192)
def _set_up(colour: bool, pawns: int, rivals: int, rooks: int, kings: int, late: float) -> int:
    score, files = _pawns(colour, pawns, rivals)
    shelter = (pawns & SHELTER[colour][kings.bit_length() - 1]).bit_count()
    return score + 15 * (rooks & ~files).bit_count() + int(14 * (1 - late) * min(3, shelter))


def activity(board: chess.Board, colour: chess.Color) -> int:
    """What a sacrifice buys: free pieces, an attack on the king, and passed pawns."""
    own, rival = board.occupied_co[colour], board.occupied_co[not colour]
    guarded, passers = _pawn_play(colour, board.pawns & own, board.pawns & rival)
    king = _king(board, not colour)
    ring, pieces = chess.BB_KING_ATTACKS[king], own & ~board.pawns & ~board.kings
    zone, free = ring | SHELTER[not colour][king], ~own & ~guarded
    score, attackers, force = -25 * (pieces & guarded).bit_count(), 0, 0
    for square in chess.scan_forward(pieces):
        reach = board.attacks_mask(square)
        per_square, usual, weight = REACH[board.piece_type_at(square) or 0]
        score += per_square * ((reach & free).bit_count() - usual)
        if reach & zone:
            attackers += 1
            force += weight * (1 + (reach & ring).bit_count())
    if attackers > 1:
        score += min(400, force * force * 7 // (10 if own & board.queens else 30))
    return score + sum(worth // 2 if board.occupied & stop else worth for worth, stop in passers)


@lru_cache(maxsize=4096)
def _pawn_play(colour: bool, own: int, rival: int) -> tuple[int, list[tuple[int, int]]]:
    """The squares that the rival's pawns guard, and each passed pawn's worth and next square."""
    guarded, passers = 0, []
    for square in chess.scan_forward(rival):
        guarded |= chess.BB_PAWN_ATTACKS[not colour][square]
    for square in chess.scan_forward(own):
        if not rival & FRONT[colour][square]:
            worth = PASSED_PAWN[square // 8 if colour else 7 - square // 8] * 8 // 10
            passers.append((worth, 1 << square + (8 if colour else -8)))
    return guarded, passers


def pawn_ending(board: chess.Board) -> int:
    """For the side to move, with only kings and pawns: who queens first, and whose king is near."""
    own, rival = (_run(board, colour) for colour in (board.turn, not board.turn))
    # A rival who queens right afterwards has lost no race.
    race = RUNAWAY * ((own + 1 < rival) - (rival + 2 < own))
    return race + _nearness(board, board.turn) - _nearness(board, not board.turn)


def _king(board: chess.Board, colour: chess.Color) -> int:
    return (board.kings & board.occupied_co[colour]).bit_length() - 1


def _run(board: chess.Board, colour: chess.Color) -> int:
    """The moves that the quickest passed pawn needs if the rival's king cannot catch it."""
    quickest, rivals = NO_RUN, board.pawns & board.occupied_co[not colour]
    for square in chess.scan_forward(board.pawns & board.occupied_co[colour]):
        way = FRONT[colour][square] & chess.BB_FILES[square % 8]
        if not rivals & FRONT[colour][square] and not way & board.occupied:
            moves, goal = min(5, way.bit_count()), square % 8 + 56 * colour
            if APART[_king(board, not colour)][goal] - (board.turn != colour) > moves:
                quickest = min(quickest, moves)
    return quickest


def _nearness(board: chess.Board, colour: chess.Color) -> int:
    """A king belongs beside the rival's pawns."""
    apart, prey = APART[_king(board, colour)], board.pawns & board.occupied_co[not colour]
    return -8 * min((apart[at] for at in chess.scan_forward(prey or board.pawns)), default=0)
