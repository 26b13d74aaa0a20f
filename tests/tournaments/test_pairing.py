"""Pairing and scoring, without a database."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.tournament import simulate
from games.engine.game import places_by
from tournaments import scoring
from tournaments.pairing import swiss
from tournaments.pairing.players import Player
from tournaments.scoring import WIN, Outcome


def meetings(outcomes):
    return Counter(pair for o in outcomes for pair in combinations(sorted(o.players), 2))


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.integers(2, 20), st.integers(2, 6), st.integers(1, 4), st.integers())
def test_everybody_is_seated_once_at_tables_that_differ_by_a_seat(count, largest, rounds, seed):
    outcomes, _seconds = simulate(count, largest, rounds, seed)
    for number in range(1, rounds + 1):
        tables = [o.players for o in outcomes if o.round == number]
        assert sorted(player for table in tables for player in table) == list(range(count))
        sizes = [len(table) for table in tables]
        assert max(sizes) <= largest
        assert max(sizes) - min(sizes) <= 1
        assert sizes.count(1) == (count % 2 if largest == 2 else 0)
    assert simulate(count, largest, rounds, seed)[0] == outcomes


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.integers(3, 12), st.integers())
def test_as_many_rounds_as_rivals_make_a_round_robin(count, seed):
    outcomes, _seconds = simulate(count, 2, count - 1 + count % 2, seed)
    assert set(meetings(outcomes).values()) == {1}
    assert {line.byes for line in scoring.standings(range(count), outcomes)} == {count % 2}


@pytest.mark.parametrize("seed", range(3))
def test_a_larger_field_has_no_repeats_and_even_colours(seed):
    outcomes, _seconds = simulate(61, 2, 9, seed)
    assert set(meetings(outcomes).values()) == {1}
    assert max(abs(Player.of(line).lean) for line in scoring.standings(range(61), outcomes)) <= 2


def test_groups_repeat_as_little_as_can_be_and_seats_go_round():
    assert set(meetings(simulate(40, 4, 4, 0)[0]).values()) == {1}
    # Each table of four drawn from three earlier tables has two from one of them.
    outcomes, _seconds = simulate(12, 4, 2, 0)
    assert meetings(outcomes).total() - len(meetings(outcomes)) == 3
    for line in scoring.standings(range(4), simulate(4, 4, 4, 0)[0]):
        assert sorted(seat for seat, _size in line.seats) == [0, 1, 2, 3]


@pytest.mark.parametrize("largest", [2, 4])
def test_like_scores_meet_and_the_leaders_sit_first(largest):
    players = [Player(number, points=number // 4) for number in range(16)]
    scores = [{player // 4 for player in table} for table in swiss.pair(players, largest, 1, "s")]
    assert scores == [{score} for score in (3, 2, 1, 0) for _table in range(4 // largest)]


def test_the_bye_goes_to_the_lowest_of_those_who_have_had_the_fewest():
    players = [Player(number, points=number, byes=int(number < 2)) for number in range(5)]
    assert swiss.pair(players, 2, 1, "s")[-1] == [2]


def test_the_bye_moves_up_rather_than_a_pair_meets_again():
    first = [Outcome(1, [0, 1], [1, 1]), Outcome(1, [2, 3], [2, 1])]
    left = [Player.of(line) for line in scoring.standings(range(4), first) if line.player != 3]
    for rounds_left in (1, 2, 3):
        table, _bye = swiss.pair(left, 2, rounds_left, "s")
        assert 2 in table


@pytest.mark.parametrize(("count", "rounds"), [(2, 6), (3, 6), (4, 9), (6, 10)])
def test_rivals_who_meet_again_change_colours(count, rounds):
    last = {}
    for outcome in simulate(count, 2, rounds, 0)[0]:
        if len(outcome.players) == 2:
            assert last.get(frozenset(outcome.players)) != outcome.players
            last[frozenset(outcome.players)] = outcome.players


@pytest.mark.parametrize(("count", "rounds"), [(16, 5), (16, 7), (15, 7), (16, 9)])
def test_nobody_has_one_colour_three_times_running(count, rounds):
    for seed in range(15):
        for line in scoring.standings(range(count), simulate(count, 2, rounds, seed)[0]):
            colours = "".join("wb"[seat] for seat, _size in line.seats)
            assert "www" not in colours
            assert "bbb" not in colours
            assert abs(colours.count("w") - colours.count("b")) <= 2


@pytest.mark.parametrize(("count", "sizes"), [(3, [1, 2]), (4, [2, 2]), (5, [2, 3]), (6, [3, 3])])
def test_a_block_splits_the_only_table(count, sizes):
    players = [Player(0, blocks=frozenset([1])), *map(Player, range(1, count))]
    tables = swiss.pair(players, count, 3, "s")
    assert sorted(map(len, tables)) == sizes
    assert not any({0, 1} <= set(table) for table in tables)


def test_a_player_who_blocks_all_but_one_is_paired_with_that_one():
    players = [Player(0, blocks=frozenset([1, 2, 3, 4])), *map(Player, range(1, 6))]
    assert {0, 5} in [set(table) for table in swiss.pair(players, 6, 3, "s")]


@pytest.mark.parametrize("largest", [2, 3])
def test_a_block_outweighs_scores_and_repeats(largest):
    others = dict.fromkeys(range(2, 6), 3)
    players = [Player(0, 9, met=others, blocks=frozenset([1])), Player(1, 9, met=others)]
    players += [Player(number, met={0: 3, 1: 3}) for number in others]
    tables = swiss.pair(players, largest, 1, "s")
    assert sum(map(len, tables)) == 6
    assert not any({0, 1} <= set(table) for table in tables)


def test_a_block_that_leaves_no_table_costs_its_owner_the_round():
    assert swiss.pair([Player(0, blocks=frozenset([1])), Player(1)], 2, 3, "s") == [[1]]


@given(st.lists(st.integers(0, 5), min_size=2, max_size=6))
def test_a_table_of_any_size_gives_half_a_point_on_average(merits):
    scores = scoring.scores_by_place(places_by(merits))
    assert 2 * sum(scores) == WIN * len(merits)
    assert places_by(scores) == places_by(merits)


def test_ties_are_parted_by_rivals_and_then_by_those_beaten_or_else_shared():
    first = [Outcome(1, [0, 1], [1, 2]), Outcome(1, [2, 3], [1, 2])]
    assert [line.place for line in scoring.standings(range(4), first)] == [1, 1, 3, 3]
    lines = scoring.standings(range(5), [*first, Outcome(2, [1, 4], [1, 2])])
    assert [(line.player, line.place, line.tie_breaks) for line in lines[:3]] == [
        (0, 1, (1, 1)),
        (1, 2, (1, 0)),
        (2, 3, (0, 0)),
    ]


def test_the_order_of_the_list_does_not_change_the_pairs():
    players = [Player(number, points=number % 3) for number in range(11)]
    shuffled = Random(0).sample(players, len(players))
    assert swiss.pair(players, 2, 3, "s") == swiss.pair(shuffled, 2, 3, "s")
