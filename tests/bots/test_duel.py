"""What the network is told of two hands, once the other is known."""

import numpy as np
import pytest
from game.playouts import position

from longsuit_widget import Hand
from longsuit_widget.belief.inference import chances_of
from longsuit_widget.belief.sight import from_view
from longsuit_widget.bots.network import duel, features
from longsuit_widget.game import engine

MINE, THEIRS = "2S 3S 4S 9H KD", "3H 5H 6H 8C"


def sight_and_duel():
    sight, known = from_view(
        position(f"{MINE} | {THEIRS}", "7S", stock="", reshuffles_left=0).view()
    )
    return sight, duel.duel_with(sight, chances_of(sight, known, 0, features.BELIEF_ROUNDS)[1])


def test_each_suit_has_its_edge_its_safe_cards_and_the_chance_of_a_void():
    _, found = sight_and_duel()
    by_suit = [[3, 2, 0, 1], [-2, 1, 2, 0], [0, 0, 0, 1], [1, 1, 0, 1]]
    np.testing.assert_allclose(found.suits, by_suit, atol=1e-9)
    assert (found.likely, found.no_wild) == (Hand("3H 5H 6H").mask, pytest.approx(0))


def test_a_run_crosses_suits_by_rank_and_stops_where_nothing_connects():
    sight, _ = sight_and_duel()
    cards = Hand("2S 4S 4C JC KD").mask
    assert duel.run(sight, cards, engine.matching(sight)) == Hand("2S 4S 4C JC").mask


def test_haste_puts_a_price_on_drawing_alone_which_grows_with_the_hand():
    small, _ = sight_and_duel()
    large, _ = from_view(position("2S 3S 4S 5S 6S 9S 10S JS QS KS | 3H", "7S").view())
    assert features.price(small, 1, 1.0) == features.price(large, engine.DRAW, 0.0) == 0
    assert 0 < features.price(small, engine.DRAW, 0.5) < features.price(large, engine.DRAW, 0.5)
