"""Beliefs never exclude the truth, and sampled deals follow them."""

from dataclasses import replace
from itertools import islice, permutations
from random import Random

import numpy as np
import pytest
from bots.layouts import rounds, some_positions
from game.playouts import play, position, positions

from longsuit_widget import Game, Hand, Rules, beliefs, bots
from longsuit_widget.belief import dealing, inference, model
from longsuit_widget.belief.elimination import possible_cards
from longsuit_widget.belief.sight import from_view
from longsuit_widget.game.cards import DECK

STRICT = Rules(free_draw=False, may_keep=False, reshuffles=0)


def table_of(believed):
    """A row for each seat and one for the stock."""
    return np.array([list(place.values()) for place in (*believed, believed.stock)])


def table_for(hands, stock):
    return np.array([[cards.mask >> card & 1 for card in range(52)] for cards in (*hands, stock)])


def test_the_truth_stays_possible_at_every_move_for_every_seat():
    rng, checked = Random(1), 0
    for round_ in rounds(rng, 40):
        for game in islice(positions(round_, rng, greed=rng.choice([0, 0.4, 0.8])), 120):
            truth = table_for(game.hands, game.stock)
            for seat in range(game.players):
                chances = inference.chances_of(*from_view(game.view(seat)), seat, rounds=3)
                places = [*range(game.players), inference.STOCK]
                chances[seat] = truth[seat]
                assert np.isfinite(chances).all()
                assert (chances[places][truth == 1] > 0).all()
                checked += 1
    assert checked > 3000


def test_beliefs_are_chances_that_add_up_and_allow_the_truth():
    for game in some_positions(Random(2), count=40, share=0.04):
        truth = table_for(game.hands, game.stock)
        for seat in range(game.players):
            table = table_of(beliefs(game.view(seat)))
            assert (table[truth == 1] > 0).all()
            assert ((table >= 0) & (table <= 1)).all()
            np.testing.assert_array_equal(table[seat], truth[seat])
            np.testing.assert_allclose(table.sum(axis=0), truth.sum(axis=0), atol=1e-9)
            np.testing.assert_allclose(table.sum(axis=1), truth.sum(axis=1), atol=0.01)
            if game.over:  # the hands are turned up
                np.testing.assert_allclose(table, truth, atol=1e-9)


def test_before_any_move_the_hidden_cards_are_spread_evenly():
    game = Game(players=3, seed=1)
    believed = beliefs(game.view(0))
    for card in (*game.stock, *game.hands[1]):
        assert (believed[2][card], believed.stock[card]) == pytest.approx((5 / 46, 36 / 46))


def test_a_covered_view_hides_its_own_hand_too():
    game = Game(seed=1)
    believed = beliefs(game.view(0).covered())
    assert believed[0][game.stock[0]] == pytest.approx(7 / 51)
    assert [len(hand) for hand in believed.sample(Random(0)).hands] == [7, 7]


def test_a_draw_is_proof_only_where_it_cannot_be_a_choice():
    def after_a_draw(rules):
        game = position("7H | 2C KD", "5H", rules, stock="3S 4H 5C 8D 4C 9S 9D 10C", turn=1)
        return beliefs(play(game, "draw").view(0), against=bots.LongSuit())[1]

    forced, chosen = after_a_draw(STRICT), after_a_draw(Rules())
    assert [forced[card] for card in ("4H", "5C", "8D")] == [0, 0, 0]
    assert all(0 < chosen[card] < chosen["4C"] for card in ("4H", "5C", "8D"))


def test_a_card_that_arrives_later_can_be_of_the_suit_that_was_drawn_on():
    game = position("5S 7H | 2C", "5H", STRICT, stock="3D 9H 4C 4H", turn=1)
    assert beliefs(play(game, "draw").view(0))[1]["4H"] == 0
    assert beliefs(play(game, "5S draw").view(0))[1]["4H"] == pytest.approx(0.5, abs=0.2)


def test_after_a_reshuffle_the_other_hand_and_the_stock_are_certain():
    game = play(position("7H 2S | 2C KD", "5H", stock="9C"), "draw")
    assert game.reshuffles_left == 0
    np.testing.assert_allclose(table_of(beliefs(game.view(0))), table_for(game.hands, game.stock))


def test_what_one_seat_cannot_hold_crowds_the_rest_out_of_another():
    game = play(position("7H 2S | 2C KD | 3H 4H", "5H", STRICT, stock="", turn=1), "pass")
    believed = beliefs(game.view(0))
    assert [believed[2][card] for card in ("3H", "4H", "2C", "KD")] == [1, 1, 0, 0]


def test_elimination_keeps_just_the_cards_of_some_whole_deal():
    rng = Random(3)
    for _ in range(200):
        fitting = [
            rng.getrandbits(5) & rng.getrandbits(5) | 1 << n for n in rng.sample(range(5), 5)
        ]
        deals = [
            deal
            for deal in permutations(range(5))
            if all(cards >> card & 1 for cards, card in zip(fitting, deal, strict=True))
        ]
        expected = [sum({1 << deal[place] for deal in deals}) for place in range(5)]
        assert possible_cards(fitting) == expected


def by_enumeration(hands, stock, top, moves):
    """The mean of all the layouts in which seat 0 would have seen the same."""

    def played(hands, stock):
        game = Game.from_position(STRICT, hands=hands, top=top, stock=stock, turn=1, seed=0)
        return play(game, moves)

    own, *others = map(Hand, hands.split("|"))
    view, tables = played([own, *others], stock).view(0), []
    for order in permutations([*(card for hand in others for card in hand), *Hand(stock)]):
        cards = iter(order)
        try:
            game = played([own, *(list(islice(cards, len(hand))) for hand in others)], list(cards))
        except ValueError:
            continue
        if game.view(0) == view:
            tables.append(table_for(game.hands, game.stock))
    return view, np.mean(tables, axis=0)


@pytest.mark.parametrize(
    ("hands", "stock", "moves", "tolerance"),
    [
        ("7H 2S | 2C KD", "9C 4H 3D 8S", "draw", 1e-6),
        ("7H 2S | 4H KD", "9C 3H 3D 8S", "4H", 1e-6),
        ("7H 2S | 2C | 6H KD", "9C 4H 3D", "draw 6H", 1e-6),
        # Scaling only approximates the count where different seats have different voids.
        ("7H 2S | 2C | 5C KD", "9D 4H 3S", "draw 5C draw", 0.08),
        ("5S 7H | 2C", "3D 9H 4C 4H 6S", "draw 5S draw", 0.08),
    ],
)
def test_where_no_move_is_a_choice_beliefs_agree_with_counting(
    hands, stock, moves, tolerance, monkeypatch
):
    view, exact = by_enumeration(hands, stock, "5H", moves)
    if set(moves.split()) != {"draw"}:  # the network reads any card played as a choice
        monkeypatch.setattr(model, "has_chosen", lambda *_: False)
    believed = beliefs(view)
    np.testing.assert_array_equal(table_of(believed) == 0, exact == 0)
    np.testing.assert_allclose(table_of(believed), exact, atol=tolerance)
    sampled = [table_for(*deal) for deal in islice(believed.deals(Random(0)), 1500)]
    np.testing.assert_allclose(np.mean(sampled, axis=0), exact, atol=0.05)


def test_a_sampled_deal_holds_the_hidden_cards_where_they_can_be():
    rng = Random(4)
    for game in some_positions(rng, count=30, share=0.04):
        believed = beliefs(game.view(rng.randrange(game.players)))
        truth, table = table_for(game.hands, game.stock), table_of(believed)
        for deal in islice(believed.deals(rng), 3):
            sampled = table_for(*deal)
            np.testing.assert_array_equal(sampled.sum(axis=0), truth.sum(axis=0))
            np.testing.assert_array_equal(sampled.sum(axis=1), truth.sum(axis=1))
            assert (table[sampled == 1] > 0).all()


@pytest.mark.parametrize(("rules", "players"), [(Rules(), 2), (Rules.action(), 4)], ids=repr)
def test_sampled_deals_are_as_frequent_as_the_chances_say(rules, players):
    rng = Random(5)
    *_, game = islice(positions(Game(rules, players, seed=5), rng, greed=0), 16)
    believed = beliefs(game.view(0))
    sampled = [table_for(*deal) for deal in islice(believed.deals(rng), 1500)]
    assert np.ptp(table_of(believed)[1:-1]) > 0.15
    np.testing.assert_allclose(np.mean(sampled, axis=0), table_of(believed), atol=0.06)


@np.errstate(divide="ignore", invalid="ignore")
def test_a_view_that_no_deal_fits_is_refused_and_cannot_hang_the_sampler(monkeypatch):
    game = play(position("7H 2S | 2C", "5H", STRICT, stock="", turn=1), "pass")
    pile = Hand(card for card in DECK if card not in Hand("7H 2S 3H 5H"))
    view = replace(game.view(0), played=Hand([*pile, "5H"]))  # so it passed while holding 3H
    with pytest.raises(ValueError, match="No deal fits this view"):
        beliefs(view)
    monkeypatch.setattr(dealing, "MOST_STIRS", 5)
    sight, known = from_view(view)
    dealer = dealing.dealer_for(sight, known, 0)
    dealing.deal(dealer, sight, Random(0))
    assert sight.hands[1] == Hand("3H").mask


def test_beliefs_show_themselves_and_refuse_wrong_arguments():
    game = position("7H | 2C KD", "5H", stock="")
    believed = beliefs(position("7H | 2C KD", "5H", STRICT, stock="").view())
    assert "seat 1: <Chances: expect 0.0 spades, 0.0 hearts, 1.0 clubs" in repr(believed)
    frame = believed.to_frame()
    assert (list(frame), len(frame), frame.loc["KD", 1]) == ([0, 1, "stock"], 52, 1)
    assert believed.sample(Random(0)).hands == game.hands
    with pytest.raises(TypeError, match="view must be a View"):
        beliefs(game)
    with pytest.raises(TypeError, match="rng must be"):
        believed.sample(7)
