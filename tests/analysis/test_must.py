"""The analysis says "must" and "cannot" of what the rules settle, and of nothing else."""

from itertools import combinations
from random import Random

from game.playouts import position

from longsuit_widget import Game, Hand, Rules, analyze, beliefs
from longsuit_widget.analysis.certainty import Certainty
from longsuit_widget.belief.inference import STOCK

STRICT = Rules(free_draw=False, may_keep=False)


def said(game):
    found = analyze(game.view(), 0, quick=True)
    return " ".join([*found.facts, *(" ".join(each.reasons) for each in found.moves)])


def test_a_draw_by_choice_settles_nothing_and_a_forced_one_does():
    def after_a_draw(rules):
        game = position("7H 2S 3S | 2C KD", "5H", rules, stock="9C 4H 6S JS 8D 3D 4D", turn=1)
        game.play("draw")
        return said(game)

    assert "Seat 1 drew on hearts; " in after_a_draw(Rules())
    assert "cannot hold" not in after_a_draw(Rules())
    assert "Seat 1 drew on hearts, and cannot hold one now." in after_a_draw(STRICT)
    assert "One eight is unseen. An opponent cannot hold one." in after_a_draw(STRICT)


def test_counting_settles_what_no_single_card_does():
    """Two of the three hidden cards are hearts, so a hand of two has one, though either may do."""
    words = said(position("7H 5S 3S | 2H KH", "5H", stock="9C"))
    assert "Seat 1 must hold a card that plays on it." in words  # 7♥
    assert "Seat 1 cannot play on it." in words  # 5♠
    assert "the chance that Seat 1 cannot play" not in words
    assert "The card drawn must play." in said(position("7H 5S | 2H", "5H", stock="9H 3H"))
    assert "The card drawn cannot play." in said(position("7H 5S | 2C", "5H", stock="9C 3C"))


def test_certainty_is_true_of_the_real_cards_and_is_the_beliefs_own_zero():
    settled = 0
    for seed in range(6):
        game, rng = Game(STRICT, 2 + seed % 3, seed), Random(seed)
        while not game.over:
            game.play(rng.choice(game.legal_moves))
            if game.over or len(game.moves) % 7:
                continue
            view = game.view()
            certainty, believed = Certainty(view), beliefs(view)
            places = {n: (hand, believed[n]) for n, hand in enumerate(game.hands) if n != view.seat}
            places[STOCK] = game.stock, believed.stock
            for place, (truth, chances) in places.items():
                for suits in combinations("SHCD", 2):
                    cards = Hand.of(card for card in STRICT.deck if card.suit.value in suits)
                    cannot = certainty.cannot_hold([place], cards.mask)
                    must = certainty.must_hold([place], cards.mask)
                    assert cannot == (sum(chances[card] for card in cards) == 0)
                    assert not (cannot if truth.mask & cards.mask else must)
                    settled += cannot or must
    assert settled > 20
