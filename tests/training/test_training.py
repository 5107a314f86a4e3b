"""The trainer and its command, with tiny networks."""

from random import Random

import numpy as np
import pytest
import torch

from longsuit_widget import Game, Rules
from longsuit_widget.belief.sight import from_view
from longsuit_widget.bots import Champion, network
from longsuit_widget.bots.baselines import LONG_SUIT
from longsuit_widget.bots.heuristics import distinct_moves
from longsuit_widget.bots.network import features
from longsuit_widget.learning.training.curriculum import Course, Syllabus
from longsuit_widget.learning.training.curve import as_frame
from longsuit_widget.learning.training.learner import Learner
from longsuit_widget.learning.training.optimiser import Soap
from longsuit_widget.learning.training.run import Recipe, run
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
    "option",
    [
        "steps=0",
        "minutes=0",
        "choices=7",
        "deep=0",
        "seed=-1",
        "until=0",
        "rate=nan",
        "hindsight=2",
    ],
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


def test_it_learns_from_nothing(tmp_path):
    recipe = Recipe(steps=10, choices=8192, summary=12, move=8, deep=6, rate=0.02)
    course = Course(Rules(free_draw=False), [2], share=1.0, rival=1.0, hasty=0.0)
    curve = as_frame(run(tmp_path, recipe, Syllabus("One game", [course], LONG_SUIT), None))
    assert curve["high"].iloc[0] < curve["low"].iloc[-1]


def test_a_run_can_start_from_another(unbroken, tmp_path):
    later = train(tmp_path, f"--start={unbroken.weights}", "--seed=1", "--rate=1e-9")
    for array, expected in zip(later.network, unbroken.network, strict=True):
        np.testing.assert_allclose(array, expected, atol=1e-6)


def test_a_wider_learner_starts_out_scoring_as_its_start_does(unbroken):
    sight, known = from_view(Game(seed=1).view())
    wider = Learner(20, 16, 2, unbroken.network).export()
    assert (wider.context.shape, wider.deep.shape) == ((20, 16), (16, 6))
    one, other = (
        network.judge(each, sight, known, distinct_moves(sight))
        for each in (wider, unbroken.network)
    )
    np.testing.assert_allclose(np.hstack(one), np.hstack(other), atol=1e-6)


def test_the_optimiser_is_not_slowed_by_inputs_that_overlap():
    def error_after(make):
        torch.manual_seed(0)
        inputs = torch.randn(400, 1) + 0.03 * torch.randn(400, 8)
        wanted, layer = inputs @ torch.randn(8, 3), torch.nn.Linear(8, 3)
        optimiser = make(layer.parameters())
        for step in range(150):
            optimiser.param_groups[0]["lr"] = 0.1 * (1 - step / 150)
            optimiser.zero_grad()
            (error := (layer(inputs) - wanted).square().mean()).backward()
            optimiser.step()
        return error.item()

    assert error_after(Soap) < error_after(torch.optim.Adam) / 10


@torch.no_grad()
def test_the_pytorch_and_numpy_networks_agree():
    torch.manual_seed(0)
    learner = Learner(summary=20, move=16, deep=12)
    learner.score.weight *= 1000  # so that the moves differ clearly
    sight, known = from_view(Game(seed=1).view())
    moves = distinct_moves(sight)
    scored, chance = network.judge(learner.export(), sight, known, moves)

    position, described = map(torch.tensor, features.describe(sight, known, moves, 0.0))
    summary = learner.position(position[None]).relu()
    owner = torch.zeros(len(moves), dtype=torch.int64)
    expected = learner.log_chances(summary, described, owner).numpy()
    assert np.ptp(scored) > 0.05
    np.testing.assert_allclose(scored - np.logaddexp.reduce(scored), expected, atol=1e-4)
    assert chance == pytest.approx(learner.value(learner.outlook(summary).relu()).sigmoid().item())
