"""A smoke test of training, with a recipe far too small to learn from."""

from random import Random

import numpy as np
import pytest
import torch

from longsuit_widget import Game, Rules
from longsuit_widget.belief.sight import from_view
from longsuit_widget.bots import Champion, network
from longsuit_widget.bots.heuristics import distinct_moves
from longsuit_widget.bots.network import features
from longsuit_widget.learning.training.learner import Learner
from longsuit_widget.study.training.__main__ import main

TINY = ["--steps=4", "--choices=512", "--summary=12", "--move=8", "--deep=6"]


def train(folder, *options):
    main([str(folder), *TINY, *options])
    return Champion(weights=folder / "weights.npz")


def same(one, other):
    return all(map(np.array_equal, one.network, other.network))


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    return train(tmp_path_factory.mktemp("run"))


def test_the_trained_weights_play_a_round(unbroken):
    game = Game(Rules.action(), players=3, seed=1)
    while not game.over:
        game.play(unbroken(game.view(), Random(0)))
    assert unbroken.network.deep.shape == (8, 6)
    assert game.winners


def test_pausing_and_resuming_equals_an_unbroken_run(unbroken, tmp_path, capsys):
    assert not same(train(tmp_path, "--until=2"), unbroken)
    assert same(train(tmp_path), unbroken)
    assert same(train(tmp_path), unbroken)  # nothing is left to do
    assert capsys.readouterr().out.endswith(f"{tmp_path / 'weights.npz'}\n")


def test_another_seed_gives_other_weights(unbroken, tmp_path):
    assert not same(train(tmp_path, "--seed=1"), unbroken)


def test_another_recipe_is_refused_and_changes_nothing(unbroken, capsys):
    with pytest.raises(SystemExit, match="1"):
        train(unbroken.weights.parent, "--rate=0.1")
    assert "holds a run with another recipe" in capsys.readouterr().err
    assert same(Champion(weights=unbroken.weights), unbroken)


@pytest.mark.parametrize(
    "option", ["steps=0", "choices=7", "deep=0", "seed=-1", "until=0", "rate=nan", "hindsight=2"]
)
def test_a_bad_option_is_refused_by_name(tmp_path, capsys, option):
    with pytest.raises(SystemExit, match="1"):
        train(tmp_path / "run", f"--{option}")
    assert option.split("=")[0] in capsys.readouterr().err
    assert not (tmp_path / "run").exists()


def test_a_file_in_place_of_the_folder_is_refused(tmp_path, capsys):
    (tmp_path / "run").touch()
    with pytest.raises(SystemExit, match="1"):
        train(tmp_path / "run")
    assert str(tmp_path / "run") in capsys.readouterr().err


@torch.no_grad()
def test_the_pytorch_and_numpy_networks_agree():
    torch.manual_seed(0)
    learner = Learner(summary=20, move=16, deep=12)
    learner.score.weight *= 300  # so that the moves differ clearly
    sight, known = from_view(Game(seed=1).view())
    moves = distinct_moves(sight)
    scored, chance = network.judge(learner.export(), sight, known, moves)

    position, described = map(torch.tensor, features.describe(sight, known, moves))
    summary = learner.position(position[None]).relu()
    owner = torch.zeros(len(moves), dtype=torch.int64)
    expected = learner.log_chances(summary, described, owner).numpy()
    assert np.ptp(scored) > 0.05
    np.testing.assert_allclose(scored - np.logaddexp.reduce(scored), expected, atol=1e-4)
    assert chance == pytest.approx(learner.value(learner.outlook(summary).relu()).sigmoid().item())
