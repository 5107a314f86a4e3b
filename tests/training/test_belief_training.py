"""A smoke test of fitting the belief network, and that what is fitted is what is used."""

from random import Random

import numpy as np
import torch

from longsuit_widget import Game, Rules, beliefs, bots
from longsuit_widget.belief.model import BeliefNetwork, belief_network, strangers
from longsuit_widget.belief.sight import from_view
from longsuit_widget.learning.beliefs import fit, games
from longsuit_widget.study.training.beliefs import main


def test_a_short_fit_writes_weights_of_the_shipped_shape_that_beat_the_evidence(tmp_path):
    main([str(tmp_path / "beliefs.npz"), "--steps=3", "--positions=512"])
    with np.load(tmp_path / "beliefs.npz") as arrays:
        fitted = BeliefNetwork(**arrays)
    assert [each.shape for each in fitted] == [each.shape for each in belief_network()]
    seen, reader, losses = games.Seen.with_room_for(1024), fit.Reader(), []
    rows = np.arange(games.watch(seen, np.random.default_rng(1)))
    for network in (reader.export(), fitted, belief_network()):
        reader.take(network)
        losses.append(fit.log_loss(reader, seen, rows).item())
    assert losses[0] > losses[1] > losses[2]


def test_pytorch_believes_what_beliefs_does():
    game, rng = Game(Rules.action(), players=3, seed=2), Random(0)
    for _ in range(14):
        game.play(bots.LongSuit()(game.view(), rng))
    seen, reader, view = games.Seen.with_room_for(1), fit.Reader(), game.view()
    games.note(seen, 0, game.state, from_view(view)[1], strangers(), 0, rng)
    reader.take(belief_network())
    with torch.no_grad():
        chances, _ = fit.believe(reader, seen, np.array([0]))
    expected = [list(beliefs(view)[seat].values()) for seat in range(3) if seat != view.seat]
    np.testing.assert_allclose(chances, expected, atol=0.005)
