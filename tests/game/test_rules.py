"""The options, their presets, and impossible values."""

import pickle
from dataclasses import asdict
from random import Random

import numpy as np
import pytest
from game.playouts import random_rules

from longsuit_widget import Rules

PRESETS = {
    "hand_size": (None, 5),
    "draw_limit": (1, None),
    "free_draw": (True, False),
    "may_keep": (True, False),
    "reshuffles": (1, 5),
    "draw_two": (None, "2"),
    "drawn_two_plays": (True, True),
    "reverse": (None, "9"),
    "skip": (None, None),
    "target": (None, 100),
}


def test_the_presets():
    assert Rules.long_suit() == Rules()
    assert asdict(Rules()) == {name: values[0] for name, values in PRESETS.items()}
    assert asdict(Rules.action()) == {name: values[1] for name, values in PRESETS.items()}


def test_presets_take_overrides():
    changes = {"target": 200, "skip": "Q"}
    assert asdict(Rules.action(**changes)) == asdict(Rules.action()) | changes
    assert asdict(Rules.long_suit(**changes)) == asdict(Rules()) | changes
    assert Rules.action().replace(**changes) == Rules.action(**changes)


def test_values_are_stored_in_one_form():
    rules = Rules(draw_two=2, reverse="ten", skip="q", target=np.int64(50), may_keep=np.False_)
    assert repr(rules) == "Rules(may_keep=False, draw_two='2', reverse='10', skip='Q', target=50)"


def test_rules_are_a_frozen_value_whose_repr_rebuilds_it():
    rng = Random(7)
    for rules in (random_rules(rng) for _ in range(100)):
        assert len({rules, eval(repr(rules)), pickle.loads(pickle.dumps(rules))}) == 1
    with pytest.raises(AttributeError, match="target"):
        Rules().target = 5


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("hand_size", [0, 11, 5.5, "5", True]),
        ("draw_limit", [0, -1, float("inf")]),
        ("reshuffles", [-1, 10, None]),
        ("target", [0, -100, 10**9]),
        ("free_draw", ["no", 0, None]),
        ("may_keep", ["yes"]),
        ("drawn_two_plays", [1]),
        ("draw_two", ["8", True, ""]),
        ("reverse", [8, "9H", ["9"]]),
        ("skip", ["eight", "joker", 11]),
    ],
)
def test_an_impossible_value_is_named(name, values):
    for value in values:
        with pytest.raises(ValueError, match=f"^{name} (must|cannot) be"):
            Rules(**{name: value})


def test_a_rank_has_one_action():
    with pytest.raises(ValueError, match="reverse and skip are both '9'"):
        Rules.action(skip="nine")


@pytest.mark.parametrize("make", [Rules, Rules.long_suit, Rules.action, Rules().replace])
def test_a_misspelt_option_gets_a_suggestion(make):
    with pytest.raises(TypeError, match=r"no keyword 'reshufles'\. Did you mean 'reshuffles'\?"):
        make(reshufles=2)
    with pytest.raises(TypeError, match=r"no keyword 'jokers'\. It takes hand_size, draw_limit"):
        make(jokers=2)
