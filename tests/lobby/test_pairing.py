from itertools import combinations
from random import Random

import pytest

from lobby.search.pairing import Seeker, companies

SIZES = range(2, 7)


def paired(pool, sizes=SIZES, apart=()):
    return [sorted(seeker.user for seeker in found) for found in companies(pool, sizes, apart)]


@pytest.mark.parametrize(
    ("count", "tables"), [(1, []), (2, [2]), (5, [5]), (7, [4, 3]), (13, [5, 4, 4])]
)
def test_those_who_take_any_size_are_all_seated_at_few_and_even_tables(count, tables):
    pool = [Seeker(user, 1500, 100) for user in range(count)]
    assert [len(company) for company in paired(pool)] == tables


def test_a_wish_for_a_size_is_met_by_those_who_take_any():
    fixed, others = Seeker(0, 1500, 100, seats=4), [Seeker(n, 1500, 100) for n in (1, 2, 3)]
    assert paired([fixed, *others]) == paired([*others, fixed]) == [[0, 1, 2, 3]]
    assert paired([fixed, *others[:2]]) == [[1, 2]]


def test_a_tapped_search_is_joined_whatever_the_ratings_and_before_a_nearer_rival():
    pool = [Seeker(0, 2200, 100), Seeker(1, 1500, 100), Seeker(2, 1500, 100, rival=0)]
    assert paired(pool, sizes=[2]) == [[0, 2]]


@pytest.mark.parametrize("seed", range(20))
def test_every_company_keeps_every_wish_and_block(seed):
    rng = Random(seed)
    pool = [
        Seeker(user, rng.randint(1200, 1800), rng.randint(100, 400), rng.choice([0, 0, *SIZES]))
        for user in range(60)
    ]
    apart = {frozenset(rng.sample(range(60), 2)) for _block in range(200)}
    found = list(companies(pool, SIZES, apart))
    seated = [seeker for company in found for seeker in company]
    assert len(seated) == len(set(seated)) > 30
    for company in found:
        assert {seeker.seats for seeker in company} <= {0, len(company)}
        for one, other in combinations(company, 2):
            assert frozenset((one.user, other.user)) not in apart
            assert abs(one.rating - other.rating) <= max(one.reach, other.reach)
