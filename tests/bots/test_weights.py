"""Files of weights, good and bad."""

import pickle
from importlib.resources import files
from random import Random

import numpy as np
import pytest

from longsuit_widget import Game, Rules, tournament
from longsuit_widget.bots import Champion, LongSuit

SHIPPED = (files("longsuit_widget.bots.network") / "champion.npz").read_bytes()
ARRAYS = Champion().network._asdict()
VIEW = Game(seed=1).view()


def test_the_shipped_weights_are_under_a_megabyte():
    assert len(SHIPPED) < 1_000_000


def test_a_champion_keeps_its_weights_when_their_file_is_gone(tmp_path):
    path = tmp_path / "weights.npz"
    np.savez_compressed(path, **{name: array.astype(float) for name, array in ARRAYS.items()})
    sent = pickle.dumps(Champion(weights=str(path)))
    path.unlink()
    assert pickle.loads(sent)(VIEW, Random(0)) == Champion()(VIEW, Random(0))


def test_weights_from_before_the_later_features_choose_as_they_did(tmp_path):
    layers = {"position": (128, 6), "context": (6, 5), "deep": (5, 4), "score": (4, 1)}
    layers |= {"outlook": (6, 3), "value": (3, 1)}
    shapes = layers | {f"{name}_bias": shape[1] for name, shape in layers.items()}
    arrays = {
        name: np.sin(np.arange(np.prod(shape)) ** 2).reshape(shape) / 2 + 0.1
        for name, shape in (shapes | {"move": (48, 5)}).items()
    }
    np.savez(tmp_path / "old.npz", **arrays)
    old, game, rng = Champion(weights=tmp_path / "old.npz"), Game(Rules.action(), 4, 3), Random(0)
    chosen = []
    while len(chosen) < 8:
        if len(candidates := old(game.view(), rng).candidates) > 1:
            chosen.append(candidates[0])
        game.play(LongSuit()(game.view(), rng))
    moves, scores = zip(*chosen, strict=True)
    assert " ".join(move.code for move in moves) == "2H 10C QD KH 8S>C 8S>D 8S>D 8D>D"
    expected = [0.5108, 0.3394, 0.5156, 0.5035, 0.1882, 0.2587, 0.26, 0.2812]
    assert scores == pytest.approx(expected, abs=2e-4)


@pytest.mark.parametrize(
    "content", [b"", b"weights", SHIPPED[:5000], pickle.dumps([1])], ids=range(4)
)
def test_a_file_of_another_kind_is_refused_by_name(tmp_path, content):
    (tmp_path / "mine.npz").write_bytes(content)
    with pytest.raises(ValueError, match=r"mine\.npz is not the weights\.npz of a training run"):
        Champion(weights=tmp_path / "mine.npz")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"move": None}, "is not the weights"),
        ({"move": np.array(["a"])}, "is not the weights"),
        ({"move": np.array([{}])}, "is not the weights"),
        ({"position": ARRAYS["position"][1:]}, "other features or layers"),
        ({"position": np.float32(1)}, "other features or layers"),
        ({"deep": ARRAYS["deep"][:, 1:]}, "other features or layers"),
        ({"deep_bias": ARRAYS["deep_bias"] * np.nan}, "not finite"),
    ],
)
def test_wrong_arrays_are_refused(tmp_path, changes, message):
    arrays = {name: array for name, array in (ARRAYS | changes).items() if array is not None}
    np.savez(tmp_path / "mine.npz", **arrays)
    with pytest.raises(ValueError, match=message):
        Champion(weights=tmp_path / "mine.npz")


def test_what_is_no_file_is_refused(tmp_path):
    with pytest.raises(FileNotFoundError):
        Champion(weights=tmp_path / "missing.npz")
    with pytest.raises(TypeError, match="weights must be the path"):
        Champion(weights=3)


def test_networks_of_different_sizes_each_play_their_own_game_in_a_tournament(tmp_path):
    small = Champion().network
    large = small._replace(
        deep=np.pad(small.deep, [(0, 0), (0, 5)]),
        deep_bias=np.pad(small.deep_bias, (0, 5), constant_values=1),
        score=np.pad(-small.score, [(0, 5), (0, 0)], constant_values=1),
    )
    np.savez(tmp_path / "large.npz", **large._asdict())
    seated = [Champion(), Champion(weights=tmp_path / "large.npz")]
    game = tournament(seated, games=2, seed=1).game(0)
    for step, move in enumerate(game.moves):
        view = game.replay(step).view()
        candidates = seated[view.seat](view, Random(0)).candidates
        assert dict(candidates)[move] == pytest.approx(candidates[0].score, abs=1e-3)
