"""Kon's rules over packed tables, for millions of rounds. A test holds it to the real rules.

The deck has no order: whoever calls `advance` says which rank comes next.
"""

from games.rules.kon.expert import table as t
from games.rules.kon.expert.features import ante_of, beats
from games.rules.kon.expert.table import Row
from games.rules.kon.state import GOLDEN_SUM, HAND_SIZE, TARGET
from training.kon_compiled import lean

NO_CARD = -1
COPIES = 4


@lean
def copy(source: Row, target: Row) -> None:
    for index in range(t.SIZE):
        target[index] = source[index]


@lean
def pile_size(table: Row, pile: int) -> int:
    size = 0
    for rank in range(t.RANKS):
        size += table[pile + rank]
    return size


@lean
def next_rank(table: Row, luck: float) -> int:
    """The rank that a number in [0, 1) picks from the deck, or else from the discard."""
    for pile in (t.DECK, t.DISCARD):
        place = int(luck * pile_size(table, pile))
        for rank in range(t.RANKS):
            place -= table[pile + rank]
            if place < 0:
                return rank
    return NO_CARD


@lean
def open_round(table: Row) -> None:
    """Antes and a full deck; the hands are still to be given out."""
    seats = table[t.SEATS]
    first = (table[t.FIRST] + 1) % seats if table[t.ROUND] else 0
    while table[t.STATUS + first] == t.OUT:
        first = (first + 1) % seats
    table[t.ROUND] += 1
    table[t.FIRST] = table[t.TURN] = first
    for index in range(t.DECK, t.SIZE):
        table[index] = COPIES if index < t.DISCARD else 0
    for seat in range(seats):
        table[t.SUM + seat] = table[t.HELD + seat] = table[t.HONOUR + seat] = 0
        if table[t.STATUS + seat] != t.OUT:
            paid = min(ante_of(table, table[t.ROUND]), table[t.CHIPS + seat])
            table[t.STATUS + seat], table[t.HONOUR + seat] = t.PLAYING, int(paid == 0)
            table[t.CHIPS + seat] -= paid
            table[t.POT] += paid


@lean
def give(table: Row, seat: int, rank: int) -> None:
    _take(table, rank)
    table[t.HAND + seat * t.RANKS + rank] += 1
    table[t.HELD + seat] += 1


@lean
def deal(table: Row, luck: Row) -> None:
    """Open a round, with a number in [0, 1) for each card dealt."""
    open_round(table)
    for seat in range(table[t.SEATS]):
        if table[t.STATUS + seat] == t.PLAYING:
            for card in range(HAND_SIZE):
                give(table, seat, next_rank(table, luck[seat * HAND_SIZE + card]))


@lean
def list_actions(table: Row, actions: Row) -> int:
    """Write the mover's legal actions into the row, and count them."""
    mover, count = table[t.TURN], 1
    hand = t.HAND + mover * t.RANKS
    actions[0] = t.STOP
    if next_rank(table, 0.0) != NO_CARD:
        actions[count] = t.FLIP
        count += 1
    for rank in range(t.RANKS):
        if table[hand + rank]:
            actions[count] = t.PLAY + rank
            count += 1
    for target in range(table[t.SEATS]):
        for aim in range(t.AIMS):
            allowed = table[t.STATUS + target] == t.PLAYING and (
                target != mover or aim == t.ROLLBACK
            )
            if allowed and table[hand + t.AIMED_RANKS[aim]]:
                actions[count] = t.AIMED + target * t.AIMS + aim
                count += 1
    return count


@lean
def advance(table: Row, action: int, coming: int) -> None:
    """Make a legal move. `coming` is the rank that is flipped or drawn, if one is."""
    mover = table[t.TURN]
    if action == t.STOP:
        table[t.STATUS + mover] = t.STOPPED
    elif action == t.FLIP:
        _take(table, coming)
        _land(table, mover, coming, t.WORTH[coming])
    else:
        target, rank, sign = mover, action - t.PLAY, 1
        if action >= t.AIMED:
            target, aim = (action - t.AIMED) // t.AIMS, (action - t.AIMED) % t.AIMS
            rank, sign = t.AIMED_RANKS[aim], -1 if aim == t.ROLLBACK else 1
        table[t.HAND + mover * t.RANKS + rank] -= 1
        table[t.HELD + mover] -= 1
        _land(table, target, rank, sign * t.WORTH[rank])
        stands = table[t.STATUS + target] == t.PLAYING and table[t.TURN] != t.NOBODY
        if target != mover and stands and coming != NO_CARD:
            give(table, target, coming)
    if table[t.TURN] != t.NOBODY:
        _pass_turn(table)


@lean
def _take(table: Row, rank: int) -> None:
    if not table[t.DECK + rank]:
        for each in range(t.RANKS):
            table[t.DECK + each], table[t.DISCARD + each] = table[t.DISCARD + each], 0
    table[t.DECK + rank] -= 1


@lean
def _land(table: Row, target: int, rank: int, points: int) -> None:
    tower, hand = t.TOWER + target * t.RANKS, t.HAND + target * t.RANKS
    table[tower + rank] += 1
    table[t.SUM + target] += points
    total, six = table[t.SUM + target], t.WORTH[t.SIX]
    if table[tower + t.ACE] >= 2 and (total == GOLDEN_SUM or table[t.GOLDEN_ANY]):
        _pay(table, target, False)
    elif TARGET < total <= TARGET + six and table[t.RESCUE] and table[hand + t.SIX]:
        table[hand + t.SIX] -= 1
        table[t.HELD + target] -= 1
        table[tower + t.SIX] += 1
        table[t.SUM + target] -= six
    elif total > TARGET:
        table[t.STATUS + target] = t.COLLAPSED
        for each in range(t.RANKS):
            table[t.DISCARD + each] += table[tower + each]
            table[tower + each] = 0
        taken = min(1, table[t.CHIPS + target])
        table[t.CHIPS + target] -= taken
        table[t.CHIPS + table[t.TURN]] += taken


@lean
def _pass_turn(table: Row) -> None:
    winner = t.NOBODY
    for step in range(1, table[t.SEATS] + 1):
        seat = (table[t.TURN] + step) % table[t.SEATS]
        if table[t.STATUS + seat] == t.PLAYING:
            table[t.TURN] = seat
            return
        if table[t.STATUS + seat] == t.STOPPED and (winner < 0 or beats(table, seat, winner)):
            winner = seat
    table[t.TURN] = t.NOBODY
    if winner != t.NOBODY:
        _pay(table, winner, table[t.SUM + winner] == TARGET)


@lean
def _pay(table: Row, winner: int, bonus: bool) -> None:
    for seat in range(table[t.SEATS]):
        if seat != winner:
            owed = table[t.CHIPS + seat] if table[t.HONOUR + seat] else int(bonus)
            paid = min(owed, table[t.CHIPS + seat])
            table[t.CHIPS + seat] -= paid
            table[t.POT] += paid
            if table[t.HONOUR + seat]:
                table[t.STATUS + seat] = t.OUT
    table[t.CHIPS + winner] += table[t.POT]
    table[t.POT], table[t.TURN] = 0, t.NOBODY
