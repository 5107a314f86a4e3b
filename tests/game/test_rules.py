"""The options, their presets, and impossible values."""

import pickle
from dataclasses import asdict
from random import Random

import numpy as np
import pytest
from game.playouts import random_rules

from longsuit_widget import Card, Game, Match, Rules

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
MORE_OPTIONS = {
    "suits": "SHCD", "ranks": "A 2 3 4 5 6 7 8 9 10 J Q K", "wild": "8", "after_draw": "drawn",
    "big_draw": None, "big_draw_cards": 5, "same_rank": False, "last_card_call": False,
    "blocked": "cards", "scoring": "penalty",
}  # fmt: skip


def test_the_presets():
    assert Rules.long_suit() == Rules()
    assert asdict(Rules()) == MORE_OPTIONS | {name: values[0] for name, values in PRESETS.items()}
    assert Rules.action() == Rules(**{name: values[1] for name, values in PRESETS.items()})
    assert Rules.classic() == Rules(
        draw_limit=None, after_draw="any", may_keep=False, reshuffles=0, blocked="points",
        scoring="winner", target=100,
    )  # fmt: skip
    assert Rules.mau_mau() == Rules(
        ranks="7 8 9 10 J Q K A", wild="J", draw_two="7", drawn_two_plays=False, skip="8",
        hand_size=5, reshuffles=5, last_card_call=True,
    )  # fmt: skip
    assert Rules.tiny().deck.code == "5S 6S 7S 8S 5H 6H 7H 8H"
    assert repr(Rules.mau_mau(same_rank=True)) == "Rules.mau_mau(same_rank=True)"


def test_presets_take_overrides():
    changes = {"target": 200, "skip": "Q"}
    assert asdict(Rules.action(**changes)) == asdict(Rules.action()) | changes
    assert asdict(Rules.long_suit(**changes)) == asdict(Rules()) | changes
    assert Rules.action().replace(**changes) == Rules.action(**changes)


def test_values_are_stored_in_one_form():
    rules = Rules(draw_two=2, reverse="ten", skip="q", target=np.int64(50), may_keep=np.False_)
    assert repr(rules) == "Rules(may_keep=False, draw_two='2', reverse='10', skip='Q', target=50)"


@pytest.mark.parametrize(
    ("name", "stored", "typed"),
    [
        ("suits", "SH", ["hs", " S H ", "♥♠", "♠️ ♥️", "hearts, spades", ["H", "S"], {"s", "h"}]),
        ("ranks", "8 10 K A", ["a,k,10,8", "ace king ten eight", [8, 10, "K", "A"], "8 T K A\n"]),
        ("ranks", "A 2 8", ["8 2 A", "aces, twos, eights"]),
        ("wild", "J", ["j", "jack", "Jacks"]),
        ("big_draw", "QS", ["qs", "Q♠", "queen of spades", Card("QS")]),
        ("big_draw", "Q", ["queen"]),
        ("scoring", "winner", ["Winner "]),
    ],
)
def test_a_deck_and_its_cards_are_read_as_typed(name, stored, typed):
    assert [getattr(Rules(**{name: each}), name) for each in typed] == [stored] * len(typed)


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
        ("suits", ["", "SX", "stars", None, 4]),
        ("ranks", ["", "7-A", "5678", None, 8]),
        ("wild", [None, "8S", "joker"]),
        ("big_draw", ["8", "8S", "QX", 5.0, ["QS"]]),
        ("big_draw_cards", [0, 21, None]),
        ("after_draw", ["all", True, None]),
        ("blocked", ["card"]),
        ("scoring", [["winner"]]),
        ("same_rank", [1]),
        ("last_card_call", ["yes"]),
    ],
)
def test_an_impossible_value_is_named(name, values):
    for value in values:
        with pytest.raises(ValueError, match=f"^{name} (must|cannot) be"):
            Rules(**{name: value})


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"reverse": "9", "skip": "nine"}, "reverse and skip are both '9'"),
        ({"big_draw": "QS", "skip": "Q"}, "big_draw and skip are both 'Q'"),
        ({"wild": "J", "skip": "J"}, "skip cannot be 'J': that rank is wild"),
        ({"ranks": "9 10 J"}, "wild is '8', which is not in the deck"),
        ({"ranks": "7 8 9", "draw_two": "2"}, "draw_two is '2', which is not in the deck"),
        ({"suits": "HD", "big_draw": "QS"}, "big_draw is 'QS', which is not in the deck"),
        ({"ranks": "8"}, "a rank that is not wild"),
        ({"suits": "SHS"}, "suits names S twice"),
        ({"ranks": "7 8 seven"}, "ranks names 7 twice"),
    ],
)
def test_an_impossible_combination_is_refused_with_its_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        Rules(**options)


@pytest.mark.parametrize("kind", [Game, Match])
def test_a_deck_that_is_too_short_is_refused_with_the_number_of_cards_needed(kind):
    with pytest.raises(ValueError, match="needs 41 cards, but this deck has 32"):
        kind(Rules.mau_mau(hand_size=10), players=4)
    with pytest.raises(ValueError, match="needs 10 cards, but this deck has 8"):
        kind(Rules.tiny(), players=3)
    assert kind(Rules.mau_mau(), players=6).view().stock_size == 1


@pytest.mark.parametrize("make", [Rules, Rules.long_suit, Rules.action, Rules().replace])
def test_a_misspelt_option_gets_a_suggestion(make):
    with pytest.raises(TypeError, match=r"no keyword 'reshufles'\. Did you mean 'reshuffles'\?"):
        make(reshufles=2)
    with pytest.raises(TypeError, match=r"no keyword 'jokers'\. It takes suits, ranks, wild"):
        make(jokers=2)
