"""A smoke test of fitting the value network, and its targets worked by hand."""

from math import log

import numpy as np
import pytest
import torch

from longsuit_widget import Game, Rules
from longsuit_widget.analysis.habits import COEFFICIENTS
from longsuit_widget.analysis.testbed import value_network
from longsuit_widget.analysis.value import CHANCE, POINTS, ValueNetwork, estimate
from longsuit_widget.learning.values import games
from longsuit_widget.study.training import habits as training
from longsuit_widget.study.training.values import main


def test_a_short_fit_gives_weights_that_could_be_shipped(tmp_path):
    main([str(tmp_path / "values.npz"), "--steps=2", "--positions=512"])
    with np.load(tmp_path / "values.npz") as arrays:
        fitted = ValueNetwork(**arrays)
    assert [each.shape for each in fitted] == [each.shape for each in value_network()]
    outlook = estimate(fitted, Game(Rules.action(), 3, seed=1)._state, np.zeros(4, np.int64), 100)
    assert outlook[CHANCE, :3].sum() == pytest.approx(1)


def test_a_target_stops_at_a_lapse_and_only_the_chance_crosses_into_the_next_round():
    seen = games.Positions.with_room_for(0)
    seen.followed_by[:4] = games.NEXT_MOVE, games.NEXT_MOVE, games.NEXT_ROUND, games.THE_END
    seen.faithful[:4] = True, False, True, False
    seen.result[2] = 9
    said = np.arange(4.0)[:, None, None] * np.ones((2, 4))
    wanted = games.targets(seen, said, hindsight=0.5)
    assert wanted[:3, CHANCE, 0].tolist() == [1, 2.5, 3]
    assert wanted[:3, POINTS, 0].tolist() == [1, 5.5, 9]


def test_the_shipped_habits_predict_hands_better_than_trusting_the_evidence():
    seen, trusting = training.gather(games=24), torch.zeros(COEFFICIENTS.shape)
    trusting[1, :2] = log(2)
    shipped = torch.tensor(COEFFICIENTS).float()
    assert training.log_loss(shipped, seen) < training.log_loss(trusting, seen)
    assert training.log_loss(training.fit(games=24, steps=3), seen) < training.log_loss(
        trusting, seen
    )
