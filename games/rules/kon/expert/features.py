"""What the networks are told about a round in progress.

Training compiles these functions with numba, so they keep to loops, numbers and rows.
"""

from games.rules.kon.expert import table as t
from games.rules.kon.expert.table import Row
from games.rules.kon.state import TARGET

LOWEST_SUM = -7
SUMS = TARGET - LOWEST_SUM + 1
ZERO_BIT = 24
"""Where a sum of 0 lies in a bit set of sums: four rollbacks reach −24."""
RESCUABLE = (2 << (TARGET + t.WORTH[t.SIX] + ZERO_BIT)) - 1

# The table's inputs, by where each group starts.
UNSEEN = 0
STILL_PLAYING = UNSEEN + t.RANKS
LIVING = STILL_PLAYING + t.MOST_SEATS
STAKES = LIVING + t.MOST_SEATS
HOUSE_RULES = STAKES + 6
TABLE_INPUTS = HOUSE_RULES + 2

# Each seat's inputs.
OPEN_SUM = 0
STOPPED_SUM = OPEN_SUM + SUMS
FALLEN = STOPPED_SUM + SUMS
WINS_TIES = FALLEN + 1
LEADS_STOPPED = WINS_TIES + 1
PLACE_IN_ROUND = LEADS_STOPPED + 1
STACK = PLACE_IN_ROUND + t.MOST_SEATS
CARDS_HELD = STACK + 7
CARDS_IN_TOWER = CARDS_HELD + 6
ACES = CARDS_IN_TOWER + 5
THREATS = ACES + 2
HOLDS = THREATS + 2
ONE_CARD_REACH = HOLDS + 2 * t.RANKS
TWO_CARD_REACH = ONE_CARD_REACH + 12
LONG_REACH = TWO_CARD_REACH + 5
GOLDEN_IN = LONG_REACH + 5
FLIP_ODDS = GOLDEN_IN + 2
SEAT_INPUTS = FLIP_ODDS + 3


def inputs_for(seats: int) -> int:
    return TABLE_INPUTS + seats * SEAT_INPUTS


def ante_of(table: Row, round_number: int) -> int:
    return 1 + max(round_number - 1, 0) // table[t.ANTE_EVERY]


def lateness(table: Row, seat: int) -> int:
    return (seat - table[t.FIRST] + table[t.SEATS]) % table[t.SEATS]


def line_up(table: Row, order: Row) -> int:
    """Put the living seats in the networks' order, and count them.

    The mover is first, then those still playing in turn, the stopped from the best, the fallen.
    """
    seats, living = table[t.SEATS], 0
    for status in (t.PLAYING, t.STOPPED, t.COLLAPSED):
        start = living
        for step in range(seats):
            seat = (table[t.TURN] + step) % seats
            if table[t.STATUS + seat] == status:
                slot = living
                while status == t.STOPPED and slot > start and beats(table, seat, order[slot - 1]):
                    order[slot] = order[slot - 1]
                    slot -= 1
                order[slot] = seat
                living += 1
    return living


def beats(table: Row, seat: int, rival: int) -> bool:
    if table[t.SUM + seat] != table[t.SUM + rival]:
        return table[t.SUM + seat] > table[t.SUM + rival]
    return lateness(table, seat) < lateness(table, rival)


def output_of(action: int, order: Row) -> int:
    """The network's output for an action: it names a target by its slot in the line-up."""
    if action < t.AIMED:
        return action
    target, slot = (action - t.AIMED) // t.AIMS, 0
    while order[slot] != target:
        slot += 1
    return action + (slot - target) * t.AIMS


def yardstick(table: Row, seat: int, living: int) -> tuple[float, float]:
    """A rough winning chance by chips, and roughly how much of it this round decides.

    Networks answer in units of the second from the first, so small pots are learnt as well as big.
    """
    ante, pot = ante_of(table, table[t.ROUND]), table[t.POT]
    whole = pot + living * ante
    for other in range(table[t.SEATS]):
        whole += table[t.CHIPS + other]
    return (table[t.CHIPS + seat] + pot / living + ante) / whole, (pot + ante) / whole


def encode(table: Row, order: Row, living: int, open_hands: bool, inputs: Row) -> None:
    """Fill a row of zeros. Without `open_hands` it tells only what the mover sees."""
    unseen = 0
    for rank in range(t.RANKS):
        count = table[t.DECK + rank]
        if not open_hands:
            for slot in range(1, living):
                count += table[t.HAND + order[slot] * t.RANKS + rank]
        inputs[UNSEEN + rank] = count
        unseen += count
    playing = 0
    for slot in range(living):
        playing += table[t.STATUS + order[slot]] == t.PLAYING
    for slot in range(living):
        start = TABLE_INPUTS + slot * SEAT_INPUTS
        encode_seat(table, order, living, playing, slot, inputs, start)
        if slot < playing:
            encode_threats(table, order, playing if open_hands else 1, slot, inputs, start)
            if open_hands or slot == 0:
                encode_hand(table, order[slot], inputs, start)
                encode_flip(table, order[slot], max(unseen, 1), inputs, start)
    for rank in range(t.RANKS):
        inputs[UNSEEN + rank] = (t.RANKS * inputs[UNSEEN + rank] / max(unseen, 1) - 1) / 2
    ante, pot, every = ante_of(table, table[t.ROUND]), table[t.POT], table[t.ANTE_EVERY]
    inputs[STILL_PLAYING + playing - 1] = 1
    inputs[LIVING + living - 1] = 1
    inputs[STAKES] = 3 / (pot + ante)
    inputs[STAKES + 1] = pot / (pot + living * ante)
    inputs[STAKES + 2] = 2 * yardstick(table, order[0], living)[1]
    inputs[STAKES + 3] = 1 / ante
    inputs[STAKES + 4] = 1 / every
    inputs[STAKES + 5] = table[t.ROUND] % every == 0
    inputs[HOUSE_RULES] = table[t.GOLDEN_ANY]
    inputs[HOUSE_RULES + 1] = table[t.RESCUE]


def encode_seat(
    table: Row, order: Row, living: int, playing: int, slot: int, inputs: Row, start: int
) -> None:
    seat, ante = order[slot], ante_of(table, table[t.ROUND])
    status, chips = table[t.STATUS + seat], table[t.CHIPS + seat]
    inputs[start + STACK] = 2 * yardstick(table, seat, living)[0]
    inputs[start + STACK + 1] = min(chips / ante, 4) / 4
    inputs[start + STACK + 2] = table[t.HONOUR + seat]
    if chips < 3:
        inputs[start + STACK + 3 + chips] = 1
    inputs[start + STACK + 6] = chips <= ante
    if status == t.COLLAPSED:
        inputs[start + FALLEN] = 1
        return
    if slot > playing:
        # Behind another stopped tower, its sum cannot matter.
        return
    total = max(table[t.SUM + seat], LOWEST_SUM) - LOWEST_SUM
    inputs[start + (OPEN_SUM if status == t.PLAYING else STOPPED_SUM) + total] = 1
    late, earlier = lateness(table, seat), 0
    for other in range(min(playing + 1, living)):
        standing = table[t.STATUS + order[other]] != t.COLLAPSED
        earlier += standing and lateness(table, order[other]) < late
    inputs[start + PLACE_IN_ROUND + earlier] = 1
    inputs[start + WINS_TIES] = late < lateness(table, order[0])
    if status == t.STOPPED:
        return
    if playing < living and table[t.STATUS + order[playing]] == t.STOPPED:
        inputs[start + LEADS_STOPPED] = 1 if beats(table, seat, order[playing]) else -1
    height = 0
    for rank in range(t.RANKS):
        height += table[t.TOWER + seat * t.RANKS + rank]
    inputs[start + CARDS_IN_TOWER + min(height, 4)] = 1
    inputs[start + CARDS_HELD + min(table[t.HELD + seat], 5)] = 1
    aces = table[t.TOWER + seat * t.RANKS + t.ACE]
    if aces:
        inputs[start + ACES + min(aces, 2) - 1] = 1


def encode_threats(table: Row, order: Row, known: int, slot: int, inputs: Row, start: int) -> None:
    """Whether the mover, or another of the first `known` seats, can topple this tower."""
    room = TARGET - table[t.SUM + order[slot]]
    if room >= t.WORTH[t.SIX]:
        return
    for other in range(known):
        for rank in (t.JACK, t.QUEEN, t.KING, t.SIX):
            held = table[t.HAND + order[other] * t.RANKS + rank]
            if other != slot and held and t.WORTH[rank] > room:
                inputs[start + THREATS + min(other, 1)] = 1


def encode_hand(table: Row, seat: int, inputs: Row, start: int) -> None:
    """The cards, and the high sums that one, two or more of them lead to."""
    total, hand = table[t.SUM + seat], t.HAND + seat * t.RANKS
    none, one, two, more = 1 << (total + ZERO_BIT), 0, 0, 0
    for rank in range(t.RANKS):
        for copy in range(table[hand + rank]):
            inputs[start + HOLDS + 2 * rank + min(copy, 1)] = 1
            more |= moved(two | more, rank)
            two |= moved(one, rank)
            one |= moved(none, rank)
    for short in range(TWO_CARD_REACH - ONE_CARD_REACH):
        bit = TARGET - short + ZERO_BIT
        inputs[start + ONE_CARD_REACH + short] = one >> bit & 1
        if short < LONG_REACH - TWO_CARD_REACH:
            inputs[start + TWO_CARD_REACH + short] = two >> bit & 1
            inputs[start + LONG_REACH + short] = more >> bit & 1
    aces = table[t.TOWER + seat * t.RANKS + t.ACE]
    on_course = table[t.GOLDEN_ANY] != 0 or total == aces * t.WORTH[t.ACE]
    if on_course and aces < 2 <= aces + table[hand + t.ACE]:
        inputs[start + GOLDEN_IN + aces] = 1


def moved(sums: int, rank: int) -> int:
    """A bit set of sums after one more card; a six goes either way."""
    raised = (sums << t.WORTH[rank]) & RESCUABLE
    return raised | sums >> t.WORTH[rank] if rank == t.SIX else raised


def encode_flip(table: Row, seat: int, unseen: int, inputs: Row, start: int) -> None:
    """The chances that a flip overshoots, hits 21, or leaves 21 one held card away."""
    finishers = 0
    for rank in range(t.RANKS):
        if table[t.HAND + seat * t.RANKS + rank]:
            finishers |= 1 << t.WORTH[rank]
    for rank in range(t.RANKS):
        short, share = TARGET - table[t.SUM + seat] - t.WORTH[rank], inputs[UNSEEN + rank] / unseen
        if short < 0:
            inputs[start + FLIP_ODDS] += share
        elif short == 0:
            inputs[start + FLIP_ODDS + 1] += 4 * share
        elif finishers >> short & 1:
            inputs[start + FLIP_ODDS + 2] += 2 * share
