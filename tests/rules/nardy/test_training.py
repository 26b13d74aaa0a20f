"""The trainer, which runs here without numba and on a tiny scale."""

import numpy as np
import pytest

from games.engine import networks
from games.rules.nardy.expert import features, network, search
from training import nardy_training


@pytest.fixture(autouse=True)
def tiny(monkeypatch):
    sizes = {"GAMES": 2, "TURNS": 3, "HIDDEN": [6, 16], "BATCH": 4, "BATCHES": 2}
    for name, size in sizes.items():
        monkeypatch.setattr(nardy_training, name, size)


@pytest.mark.parametrize("variant", nardy_training.ROUNDS)
def test_the_trainer_judges_boards_as_the_expert_would(variant):
    play = nardy_training.SelfPlay(variant, 1)
    play.learner.layers[-2] *= 100
    boards = search.replies(variant, play.opening).boards[::5]
    outputs = networks.forward(play.learner.layers, features.inputs(variant, boards))
    assert np.ptp(outputs, axis=0).any()
    assert play.judge(boards) == pytest.approx(network.chances_from(outputs, boards), abs=1e-5)


def test_a_seed_decides_the_weights():
    def trained(seed):
        play = nardy_training.SelfPlay("short", seed)
        fresh = play.learner.layers[0].copy()
        play.train(0.5)
        assert (play.learner.layers[0] != fresh).any()
        return play.learner.layers[0].tobytes()

    assert trained(1) == trained(1) != trained(2)
