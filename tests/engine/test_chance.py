import hashlib
import hmac
from collections import Counter

from games.engine import chance
from games.engine.cards import DECK_36
from games.engine.chance import Dice, Shuffle


def test_a_roll_is_what_the_documented_algorithm_gives():
    digest = hmac.new(b"seed", b"3:aa,bb:0", hashlib.sha256).digest()
    expected = [1 + int.from_bytes(digest[start : start + 4], "big") % 6 for start in (0, 4)]
    assert chance.draw(Dice(2), "seed", 3, ["aa", "bb"]) == "{} {}".format(*expected)


def test_every_order_of_four_cards_is_equally_likely():
    seen = Counter(chance.draw(Shuffle("abcd"), "seed", number) for number in range(24_000))
    chi_squared = sum((count - 1000) ** 2 / 1000 for count in seen.values())
    assert len(seen) == 24
    assert chi_squared < 49.7  # 23 degrees of freedom, p = 0.001


def test_words_that_would_favour_small_results_are_skipped():
    assert chance._below(6, iter([2**32 - 1, 2**32 - 4, 7])) == 1


def test_the_seed_the_number_and_the_entropy_each_change_the_shuffle():
    deck = Shuffle(DECK_36)
    ways = [("a", 0, []), ("b", 0, []), ("a", 1, []), ("a", 0, ["ff"]), ("a", 0, [])]
    assert len({chance.draw(deck, *way) for way in ways}) == 4
