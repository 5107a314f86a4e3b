"""Levels: the Champion, with haste and a beginner's lapses."""

import math
import pickle
from itertools import groupby, pairwise
from random import Random
from statistics import median

import pytest
from bots.layouts import some_positions
from game.playouts import position

from longsuit_widget import Game, Rules
from longsuit_widget.bots import Champion, LongSuit, level
from longsuit_widget.bots.contract import name_of


class Lapsing(Random):
    """Its first number is so low that any level that can lapse does."""

    lapsed = False

    def random(self):
        first, self.lapsed = not self.lapsed, True
        return 0.0 if first else super().random()


def test_a_lapse_plays_a_card_and_names_the_suit_of_the_eight_or_of_a_card_left():
    rng, lapses, named = Random(1), 0, 0
    for game in some_positions(rng, count=60, share=0.3):
        if len(game.legal_moves) < 2 or len(game.view().hand) < 2:
            continue
        decision = level(1.5)(game.view(), Lapsing(rng.random()))
        move = decision.move
        assert "without looking ahead" in decision.why
        assert move.card
        if move.suit:
            assert move.suit in {card.suit for card in game.view().hand}
        lapses, named = lapses + 1, named + bool(move.suit)
    assert lapses > 300
    assert named > 30


def test_a_lapse_names_no_suit_out_of_nowhere():
    view = position("8S KD | 2C", "5H").view()
    assert {level(1)(view, Lapsing(seed)).move.code for seed in range(40)} == {"8S>D", "8S>S"}


def test_a_level_lapses_as_often_as_it_says():
    view, rng, bot = position("7H 5C | 2C KD", "5H").view(), Random(0), level(2.5)
    whys = [bot(view, rng).why for _ in range(600)]
    said = f"At level 2.5 it makes {bot.lapses:.0%} of its choices"
    assert sum(why.startswith(said) for why in whys) / 600 == pytest.approx(bot.lapses, abs=0.07)


def long_games(bot, rules, games):
    """Against `LongSuit`: the other seat's turns, and the most cards that the bot held."""
    found = []
    for seed in range(games):
        game, rng, most = Game(rules, seed=seed), Random(seed), 0
        while not game.over:
            game.play([bot, LongSuit()][game.turn](game.view(), rng))
            most = max(most, len(game.hands[0]))
        seats = groupby(event.seat for event in game.view(0).history)
        found.append((sum(seat == 1 for seat, _ in seats), most))
    return found


def test_level_9_plays_briskly_where_the_champion_plays_a_long_game():
    turns, hands = zip(*long_games(level(9), Rules(), 40), strict=True)
    assert median(turns) <= 20
    assert sum(most <= 11 for most in hands) >= 32
    assert median(turns for turns, _ in long_games(level(10), Rules(), 7)) > 20


def test_level_9_does_not_draw_the_whole_stock_where_it_may():
    assert median(most for _, most in long_games(level(9), Rules.classic(), 20)) <= 13


def test_the_faults_shrink_with_every_half_level_until_it_is_the_champion():
    faults = [(bot.lapses, bot.haste) for bot in (level(half / 2) for half in range(2, 21))]
    assert all(more > fewer for more, fewer in pairwise(faults))
    for seed in range(20):
        view = Game(seed=seed).view()
        assert level(10)(view, Lapsing()) == Champion()(view, Random(0))


def test_a_level_is_a_value_with_a_name():
    assert pickle.loads(pickle.dumps(level(2.5))) == level(2.5) != level(2)
    assert (repr(level(2.5)), name_of(level(3.0))) == ("level(2.5)", "Level 3")


@pytest.mark.parametrize("number", [0, 0.99, 10.01, math.nan, "3", None, True])
def test_a_level_off_the_ladder_is_refused(number):
    with pytest.raises(ValueError, match="A level is a number from 1 to 10"):
        level(number)
