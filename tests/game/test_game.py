"""Setting a game up, copying it, and telling its host of each move."""

import copy
import pickle
import re
from random import Random

import numpy as np
import pytest
from game.playouts import ACTION, codes, everything, finish, play, position

from longsuit_widget import Card, Game, Hand, Match, Rules

POSITION = {"hands": ["7H 8S", "2C KD"], "top": "5H"}


def test_cards_not_named_lie_under_the_top_card():
    game = Game.from_position(Rules(), **POSITION, stock="9C 4D", turn=1)
    assert (codes(game.stock), len(game.played), game.played[-1]) == (["9C", "4D"], 46, "5H")
    assert (game.turn, game.hands) == (1, (Hand("8S 7H"), Hand("2C KD")))


def test_with_no_stock_they_are_shuffled_into_one():
    one, same, other = (Game.from_position(**POSITION, seed=seed) for seed in (1, 1, 2))
    assert (len(one.stock), codes(one.played)) == (47, ["5H"])
    assert one.stock == same.stock != other.stock


def test_an_empty_stock_is_reshuffled_at_once():
    game = Game.from_position(**POSITION, stock="")
    assert (len(game.stock), codes(game.played), game.reshuffles_left) == (47, ["5H"], 0)


def test_nothing_is_owed_when_nothing_can_be_drawn():
    assert position("7H | KD", "2H", ACTION, owed=2, stock="", reshuffles_left=0).owed == 0


def test_cards_and_numbers_come_in_any_usual_form():
    game = Game.from_position(
        hands=([Card("7H"), "8♠"], {"2c"}), top=Card("8C"), suit="hearts", turn=np.int64(1)
    )
    assert (game.hands, game.suit, game.turn) == ((Hand("8S 7H"), Hand("2C")), "H", 1)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"hands": ["7H 7H", "2C"]}, "names 7H twice"),
        ({"hands": ["7H", "7♥"]}, "names 7H twice"),
        ({"top": "2C", "stock": "9C KD"}, "names 2C, KD twice"),
        ({"hands": ["7H", ""]}, "seat 1 is empty"),
        ({"hands": ["7H", "1C"]}, "'1c' is not a card"),
        ({"hands": ["7H"]}, "2 to 6 hands"),
        ({"hands": ["2C", "3C", "4C", "5C", "6C", "7C", "10C"]}, "2 to 6 hands"),
        ({"hands": "7H"}, "2 to 6 hands"),
        ({"hands": Hand("7H 2C")}, "2 to 6 hands"),
        ({"hands": {"7H", "2C"}}, "2 to 6 hands"),
        ({"hands": None}, "2 to 6 hands"),
        ({"stock": {"9C", "4D"}}, "a set has no order"),
        ({"top": None}, "None is not a card"),
        ({"suit": "C"}, "5♥ is not wild"),
        ({"top": "8H", "suit": "stars"}, "'stars' is not a suit"),
        ({"turn": 2}, "turn must be a whole number from 0 to 1, not 2"),
        ({"owed": 2}, "5♥ makes nobody draw"),
        ({"rules": ACTION, "top": "2H", "owed": 3}, "2 cards at a time"),
        ({"rules": Rules(big_draw="QS"), "top": "QH", "owed": 5}, "Q♥ makes nobody draw"),
        ({"rules": Rules(big_draw="QS"), "top": "QS", "owed": 2}, "5 cards at a time"),
        ({"rules": Rules.mau_mau(), "hands": ["7H", "2C"]}, "deck of these rules has no 5H, 2C"),
        (
            {"rules": Rules.tiny(), "hands": ["7H", "6S"], "top": "8H", "stock": "", "suit": "C"},
            "has none",
        ),
        ({"clockwise": "no"}, "clockwise must be True or False"),
        ({"reshuffles_left": -1}, "reshuffles_left must be"),
    ],
)
def test_an_impossible_position_is_refused(options, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        Game.from_position(**POSITION | options)


@pytest.mark.parametrize("kind", [Game, Match])
@pytest.mark.parametrize(
    ("name", "value"),
    [("players", 1), ("players", 7), ("players", "2"), ("first", 2), ("seed", -1), ("seed", 0.5)],
)
def test_an_impossible_argument_is_named(kind, name, value):
    with pytest.raises(ValueError, match=f"{name} must be .* not {value!r}"):
        kind(**{name: value})


@pytest.mark.parametrize("make", [Game, Match, Game.from_position])
def test_a_misspelt_keyword_is_named(make):
    with pytest.raises(TypeError, match="'sead'"):
        make(sead=1)


@pytest.mark.parametrize("rules", [3, "action", Rules.action])
def test_rules_must_be_rules(rules):
    with pytest.raises(TypeError, match=r"such as Rules\(\) or Rules.action\(\)"):
        Game(rules)


@pytest.mark.parametrize("number", [-1, 2, True])
def test_no_such_seat_or_move(number):
    game = play(position("7H 8S | 2C", "5H"), "7H")
    with pytest.raises(ValueError, match="seat must be a whole number from 0 to 1"):
        game.view(number)
    with pytest.raises(ValueError, match="moves must be a whole number from 0 to 1"):
        game.replay(number)


class Host:
    def __init__(self, game):
        self.game, self.saw = game, []
        game.host = self

    def change_game(self, game, change):
        before = game.top
        change()
        self.saw.append((before, game.top))


def test_a_host_surrounds_each_move_and_each_new_round():
    host = Host(position("7H | 2C", "5H", ACTION))
    match = Match.from_game(host.game)
    with pytest.raises(ValueError, match="not legal"):
        match.play("2C")
    match.play("7H")
    match.next_round()
    assert host.saw == [("5H", "7H"), ("7H", "7H")]


def pickled(game):
    return pickle.loads(pickle.dumps(game))


@pytest.mark.parametrize("duplicate", [Game.copy, copy.copy, copy.deepcopy, pickled])
def test_a_copy_is_separate_has_no_host_and_goes_on_alike(duplicate):
    game = play(position("7H 8S | 2C KD", "5H", stock="9C 4D"), "7H draw")
    host, before = Host(game), everything(game)
    twin = finish(duplicate(game), Random(0), greed=0.8)
    assert (everything(game), host.saw, twin.reshuffles_left) == (before, [], 0)
    assert everything(finish(game, Random(0), greed=0.8)) == everything(twin)
