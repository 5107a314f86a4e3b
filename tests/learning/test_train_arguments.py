"""What `train` refuses, before it needs PyTorch."""

import math
import sys

import pytest

from longsuit_widget import Rules, bots, train


def mine(view, rng):
    return view.legal_moves[0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rules": "classic"}, "rules must be a Rules"),
        ({"rules": Rules.tiny(), "players": 3}, "needs 10 cards"),
        ({"against": mine}, "mine cannot be compiled"),
        ({"against": bots.MonteCarlo(seconds=1)}, "with no time limit"),
        ({"against": bots.Champion}, r"Seat Champion\(\) instead"),
        ({"start": bots.LongSuit()}, "start must be"),
        ({"folder": 3}, "folder must be a path"),
        *[({"minutes": bad}, "minutes must be") for bad in (0, "5", None, math.nan, math.inf)],
    ],
)
def test_a_bad_argument_is_refused_by_name(options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        train(**options)


def test_without_pytorch_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(ModuleNotFoundError, match=r'pip install "\.\[train\]"'):
        train()
