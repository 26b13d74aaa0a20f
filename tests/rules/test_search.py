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


def test_a_losing_side_repeats_an_earlier_position():
    assert best_move(Matchsticks(8), Strength(10, 50_000), Random(0), seen=[(6, 0)]) == 2


def test_a_move_is_compared_with_the_best_one():
    found = compare(Matchsticks(9), 2, range(1, 20), 50_000)
    assert (found.best, found.best_score > DECIDED, found.score < -DECIDED) == (1, True, True)


def test_a_move_as_good_as_any_is_itself_the_best():
    assert compare(Matchsticks(500), 3, range(1, 20), 100).best == 3
