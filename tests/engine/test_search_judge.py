"""When a small search may call a move a mistake."""

import pytest

from games.engine.review import Turn
from games.engine.search import WIN, Comparison
from games.engine.search_judge import UNMARKED, SearchJudge


class Scripted(SearchJudge):
    """A state says what the search finds: the best score, and the move's at each budget."""

    scale, first_nodes, deeper_nodes, last_nodes = 100, 1, 2, 3

    def compare(self, state, move, nodes, rival=""):
        return Comparison("better", state[0], state[min(nodes, len(state) - 1)])

    def explain(self, state, move, found):
        return ()


def cost(*states):
    turns = [Turn(state, ply % 2, "played") for ply, state in enumerate(states)]
    return Scripted().weigh_played(turns[0], turns[1:]).cost


def test_a_loss_that_the_game_bears_out_is_marked():
    assert cost([0, -100], [100, 100], [-100, -100]) == pytest.approx(0.231, abs=0.001)


def test_a_blunder_that_the_rival_lets_pass_is_still_marked():
    assert cost([0, -100], [100, 0], [0, 0], [0, 0]) == pytest.approx(0.231, abs=0.001)


def test_a_sacrifice_that_pays_with_no_error_by_the_rival_is_not():
    assert cost([0, -100], [100, 100], [50, 50], [-80, -80]) == 0


def test_a_deeper_look_clears_a_move():
    assert cost([0, -100, 0]) == 0


def test_a_last_look_at_the_two_moves_alone_clears_a_move():
    assert cost([0, -100, -100, 0]) == 0


@pytest.mark.parametrize(
    ("best", "score", "is_marked"),
    [
        (-250, -390, True),
        (-250, -WIN, True),
        (WIN, 300, True),
        (-400, -WIN, False),
        (WIN, 500, False),
    ],
)
def test_a_grave_error_is_marked_in_a_one_sided_game_but_not_in_a_decided_one(
    best, score, is_marked
):
    verdict = Scripted().weigh([best, score], 0, "played")
    assert (verdict.cost / verdict.stake > UNMARKED) == is_marked


def test_the_rivals_reply_calls_for_a_deeper_look():
    assert cost([0, 0, -100]) == 0
    assert cost([0, 0, -100], [100, 100]) == pytest.approx(0.231, abs=0.001)


def test_a_loss_within_the_searchs_own_error_is_not_marked():
    assert cost([0, -40]) == UNMARKED
