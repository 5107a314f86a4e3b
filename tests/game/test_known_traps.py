"""Cases that other Crazy Eights programs have got wrong."""

from itertools import product
from random import Random

import pytest
from game.playouts import ACTION, codes, finish_match, legal, play, position, positions, random_game

from longsuit_widget import Game, Match, Rules


def test_an_eight_that_names_hearts_no_longer_stands_for_its_own_suit():
    game = play(position("8C KS | 3H 3C 8D", "5S"), "8C>H")
    assert {move.card for move in game.legal_moves if move.card} == {"3H", "8D"}


def test_the_named_suit_holds_through_a_reshuffle():
    game = play(position("8C KS | 3C 4C", "5S", stock="9D"), "8C>H draw")
    assert (game.reshuffles_left, len(game.stock)) == (0, 47)
    assert (game.suit, game.top, codes(game.played)) == ("H", "8C", ["8C"])


def test_a_lone_eight_is_one_move_and_names_no_suit():
    game = position("8S | 3C", "5H")
    assert [move.code for move in game.legal_moves if move.card] == ["8S"]
    game.play("8S")
    assert (game.over, game.winners, game.legal_moves) == (True, (0,), ())


def test_drawing_an_unplayable_last_card_ends_the_turn():
    game = position("2D | 3D", "JC", Rules(draw_limit=None), stock="9H", reshuffles_left=0)
    game.play("draw")
    assert (game.turn, codes(game.hands[0]), game.stock) == (1, ["9H", "2D"], ())


def test_equal_fewest_cards_share_a_blocked_round():
    game = position("2D 3D | 4D KD | 2H 3H 4H 5H 6H", "JC", stock="", reshuffles_left=0)
    assert play(game, "pass pass pass").winners == (0, 1)


def test_the_cards_of_the_deck_are_each_in_exactly_one_place():
    rng = Random(1)
    for _ in range(100):
        for game in positions(random_game(rng), rng):
            places = [*game.hands, game.stock, game.played]
            assert sorted(card for place in places for card in place) == list(game.rules.deck)
            assert game.played[-1] == game.top


@pytest.mark.parametrize("players", [2, 3, 4, 6])
def test_a_round_ends_when_everyone_draws_whenever_allowed(players):
    rng = Random(players)
    actions = [{}, {"draw_two": "2"}, {"draw_two": "2", "reverse": "9", "skip": "Q"}]
    actions.append({"after_draw": "any", "same_rank": True, "big_draw": "QS", "draw_two": "7"})
    both = (True, False)
    for limit, free, keep, at_once, reshuffles, action in product(
        (1, 3, None), both, both, both, (0, 1, 9), actions
    ):
        rules = Rules(
            draw_limit=limit, free_draw=free, may_keep=keep, drawn_two_plays=at_once,
            reshuffles=reshuffles, **action,
        )  # fmt: skip
        game = Game(rules, players, rng.getrandbits(64))
        # Each time through the deck, a card is drawn, kept, played and passed on by every seat.
        for _ in range(52 * (reshuffles + 1) * (3 + players)):
            if moves := game.legal_moves:
                game.play("draw" if "draw" in moves else rng.choice(moves))
        assert game.over, game.to_json()


def test_two_twos_cost_the_third_player_exactly_four_cards():
    game = position("2C KS | 2D KH | KC | KD", "5C", ACTION, stock="3S 4S 5S 6S 7S")
    play(game, "2C 2D draw")
    assert codes(game.hands[2]) == ["3S", "4S", "5S", "6S", "KC"]
    assert (game.turn, game.owed) == (3, 0)


def test_a_nine_from_seat_one_gives_the_turn_to_seat_zero():
    game = position("KS | 9C KH | KC | KD", "5C", ACTION, turn=1)
    assert play(game, "9C").turn == 0
    assert legal(game) == {"draw"}


def test_an_eight_a_king_an_ace_and_a_seven_are_68_points():
    assert position("8S KD AC 7H | 2C", "5H").points == (68, 2)


def test_the_same_seed_gives_the_same_deals_and_keeps_the_target():
    one, other = (
        finish_match(Match(Rules.action(target=50), 3, seed=4), Random(0)) for _ in range(2)
    )
    assert len(one.rounds) > 1
    assert one.to_json() == other.to_json()
    assert {game.rules.target for game in (*one.rounds, *other.rounds)} == {50}
