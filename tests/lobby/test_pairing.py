from itertools import combinations
from random import Random

import pytest

from lobby.search.pairing import Player, groups

SIZES = range(2, 7)


def paired(pool, sizes=SIZES, apart=()):
    return [sorted(player.user for player in found) for found in groups(pool, sizes, apart)]


@pytest.mark.parametrize(
    ("count", "tables"), [(1, []), (2, [2]), (5, [5]), (7, [4, 3]), (13, [5, 4, 4])]
)
def test_those_who_take_any_size_are_all_seated_at_few_and_even_tables(count, tables):
    pool = [Player(user, 1500, 100) for user in range(count)]
    assert [len(group) for group in paired(pool)] == tables


def test_a_request_for_a_size_is_met_by_those_who_take_any():
    fixed, others = Player(0, 1500, 100, seats=4), [Player(n, 1500, 100) for n in (1, 2, 3)]
    assert paired([fixed, *others]) == paired([*others, fixed]) == [[0, 1, 2, 3]]
    assert paired([fixed, *others[:2]]) == [[1, 2]]


def test_a_tapped_search_is_joined_whatever_the_ratings_and_before_a_nearer_rival():
    pool = [Player(0, 2200, 100), Player(1, 1500, 100), Player(2, 1500, 100, rival=0)]
    assert paired(pool, sizes=[2]) == [[0, 2]]


@pytest.mark.parametrize("seed", range(20))
def test_every_group_keeps_every_size_and_block(seed):
    rng = Random(seed)
    pool = [
        Player(user, rng.randint(1200, 1800), rng.randint(100, 400), rng.choice([0, 0, *SIZES]))
        for user in range(60)
    ]
    apart = {frozenset(rng.sample(range(60), 2)) for _block in range(200)}
    found = list(groups(pool, SIZES, apart))
    seated = [player for group in found for player in group]
    assert len(seated) == len(set(seated)) > 30
    for group in found:
        assert {player.seats for player in group} <= {0, len(group)}
        for one, other in combinations(group, 2):
            assert frozenset((one.user, other.user)) not in apart
            assert abs(one.rating - other.rating) <= max(one.reach, other.reach)
