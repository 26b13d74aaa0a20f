"""The orders over which luck is averaged."""

from collections import Counter
from random import Random

from games.engine.cards import DECK_36
from games.engine.review import cuts


def test_each_hand_of_the_shuffle_comes_to_each_seat_once():
    orders = cuts(DECK_36, 12, Random(0))
    assert all(sorted(order) == sorted(DECK_36) for order in orders)
    first, second = ({tuple(order[at : at + 3]) for order in orders} for at in (0, 3))
    assert (len(first), first) == (12, second)


def test_a_short_pile_has_each_card_on_top_once_and_an_empty_one_has_one_order():
    assert sorted(order[0] for order in cuts("ABC", 8, Random(0))) == ["A", "B", "C"]
    assert cuts([], 8, Random(0)) == [[]]


def test_every_order_is_as_likely_as_any_other():
    rng = Random(0)
    seen = Counter(tuple(order) for _ in range(6000) for order in cuts("ABCD", 2, rng))
    assert len(seen) == 24
    assert all(420 < count < 580 for count in seen.values())
