"""What the stacks between two rounds are worth, as chances of winning the whole game.

A seat's chance is proportional to its chips plus a credit, in antes, that a network gives it
for its honour rounds and its place in the order. Training compiles these functions too.
"""

from games.rules.kon.expert import table as t
from games.rules.kon.expert.features import ante_of
from games.rules.kon.expert.table import Row

LIVING = 13
PLACE_IN_ROUND = LIVING + t.MOST_SEATS
INPUTS = PLACE_IN_ROUND + t.MOST_SEATS


def count_living(table: Row) -> int:
    living = 0
    for seat in range(table[t.SEATS]):
        living += table[t.STATUS + seat] != t.OUT
    return living


def encode_stack(table: Row, seat: int, inputs: Row) -> tuple[float, int]:
    """Fill a row of zeros for a living seat; return its chips with its share of the pot,
    and the coming ante."""
    seats, every, pot = table[t.SEATS], table[t.ANTE_EVERY], table[t.POT]
    ante, chips = ante_of(table, table[t.ROUND] + 1), table[t.CHIPS + seat]
    whole, richest, broke, living = pot, 0, 0, 0
    for step in range(seats):
        other = (table[t.FIRST] + (table[t.ROUND] > 0) + step) % seats
        if table[t.STATUS + other] == t.OUT:
            continue
        if other == seat:
            inputs[PLACE_IN_ROUND + living] = 1
        else:
            richest = max(richest, table[t.CHIPS + other])
            broke += table[t.CHIPS + other] == 0
        whole += table[t.CHIPS + other]
        living += 1
    inputs[0] = chips == 0
    inputs[1] = chips <= ante
    inputs[2] = min(chips / ante, 1)
    inputs[3] = min(chips / ante, 3) / 3
    inputs[4] = min(chips / ante, 10) / 10
    inputs[5] = chips / whole
    inputs[6] = richest / whole
    inputs[7] = broke / max(living - 1, 1)
    inputs[8] = living * ante / (whole + living * ante)
    inputs[9] = pot / (pot + ante)
    inputs[10] = 1 / ante
    inputs[11] = 1 / every
    inputs[12] = 1 / (every - table[t.ROUND] % every)
    inputs[LIVING + living - 1] = 1
    return chips + pot / living, ante
