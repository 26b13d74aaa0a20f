from random import Random

import pytest

from games.engine.search import DECIDED, Strength, Tree, best_move, compare


class Matchsticks(Tree):
    """Take one to three; whoever cannot move loses. The winner leaves a multiple of four."""

    def __init__(self, count):
        self.counts, self.visits = [count], 0

    def key(self):
        return self.counts[-1], len(self.counts) % 2

    def moves(self):
        return [take for take in (1, 2, 3) if take <= self.counts[-1]]

    def push(self, move):
        self.counts.append(self.counts[-1] - move)
        self.visits += 1

    def pop(self):
        self.counts.pop()

    def value(self):
        return 0


@pytest.mark.parametrize("count", [2, 3, 5, 6, 7, 9, 14, 15])
def test_a_forced_win_outweighs_any_noise(count):
    assert best_move(Matchsticks(count), Strength(20, 50_000, noise=500), Random(0)) == count % 4


def test_the_search_stops_at_its_node_budget_with_a_legal_move():
    tree = Matchsticks(500)
    assert best_move(tree, Strength(50, 100), Random(0)) in (1, 2, 3)
    assert tree.visits <= 101
    assert tree.counts == [500]


class Fickle(Matchsticks):
    """Each deeper pass prefers another first move."""

    def key(self):
        return self.counts[:2][-1], *super().key()

    def value(self):
        plies = len(self.counts) - 1
        return (-1) ** plies * (self.counts[0] - self.counts[1] == 1 + plies % 3)


def test_a_move_that_keeps_coming_first_is_searched_for_less_long():
    sure, unsure = Matchsticks(500), Fickle(500)
    for tree in (sure, unsure):
        best_move(tree, Strength(50, 2000), Random(0))
    assert 700 < sure.visits < 1000 < 1200 < unsure.visits <= 2001


def test_a_losing_side_repeats_an_earlier_position():
    assert best_move(Matchsticks(8), Strength(10, 50_000), Random(0), seen=[(6, 0)]) == 2


def test_a_move_is_compared_with_the_best_one():
    found = compare(Matchsticks(9), 2, range(1, 20), 50_000)
    assert (found.best, found.best_score > DECIDED, found.score < -DECIDED) == (1, True, True)


def test_a_move_as_good_as_any_is_itself_the_best():
    assert compare(Matchsticks(500), 3, range(1, 20), 100).best == 3
