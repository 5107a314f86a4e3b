"""`train`, for a second or two at a time."""

import pickle
from random import Random

import numpy as np
import pytest
import torch
from matplotlib.figure import Figure

from longsuit_widget import Game, Rules, bots, train

RULES = Rules.mau_mau(same_rank=True)
BRIEFLY = {"rules": RULES, "against": bots.LongSuit(), "minutes": 0.01, "players": 5}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("run")


@pytest.fixture(scope="module")
def trained(folder):
    return train(**BRIEFLY, folder=folder)


def test_it_returns_a_bot_that_has_moved_on_from_the_champion(trained):
    game, sent = Game(RULES, players=5, seed=1), pickle.loads(pickle.dumps(trained))
    while not game.over:
        game.play(sent(game.view(), Random(0)))
    assert 0 < np.abs(trained.network.move - bots.Champion().network.move).max() < 0.2
    assert "Against 4 × LongSuit() under Rules.mau_mau(same_rank=True)" in repr(trained)


def test_its_curve_covers_the_minutes_and_is_drawn(trained):
    curve = trained.curve
    assert curve["minutes"].is_monotonic_increasing
    assert curve["minutes"].iloc[-1] >= 0.01
    assert curve["fair_share"].tolist() == pytest.approx([0.2] * len(curve))
    assert (curve["low"] < curve["win_rate"]).all()
    drawn = trained.plot(Figure().subplots()).lines[0]
    assert drawn.get_ydata().tolist() == curve["win_rate"].tolist()


def test_its_weights_can_be_saved_and_seated(trained, tmp_path):
    trained.save(tmp_path / "mine")
    view, saved = Game(seed=1).view(), bots.Champion(weights=tmp_path / "mine")
    assert saved(view, Random(0)) == trained(view, Random(0))


def test_the_same_call_takes_up_its_folder_and_another_is_refused(trained, folder):
    assert train(**BRIEFLY, folder=folder).curve.equals(trained.curve)
    for change in ({"rules": Rules()}, {"against": bots.RandomCard()}, {"start": trained}):
        with pytest.raises(ValueError, match="holds a run with another recipe"):
            train(**BRIEFLY | change, folder=folder)


def test_it_can_be_aimed_at_a_trained_bot_and_leaves_pytorch_as_it_was(trained):
    torch.set_num_threads(2)
    luck = torch.get_rng_state()
    assert train(Rules.tiny(), against=trained, minutes=0.002).curve["rounds"].sum() > 100
    assert (torch.get_num_threads(), torch.get_float32_matmul_precision()) == (2, "highest")
    assert torch.equal(torch.get_rng_state(), luck)


def test_rules_that_leave_no_choice_change_nothing():
    rules = Rules(suits="S", ranks="2 3 4 8", hand_size=1)
    assert train(rules, bots.LongSuit(), minutes=0.002).curve["choices"].iloc[-1] == 0
