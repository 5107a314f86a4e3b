"""Draw two, reverse and skip, one sentence of the rules at a time."""

import pytest
from game.playouts import ACTION, codes, legal, play, position
from referee import DECK

from longsuit_widget import Rules

FOUR = "9H QH KS | AC KH | KC | KD"


def test_a_two_is_answered_only_by_a_two_or_by_drawing():
    game = play(position("2H KS | 2C 8S 7H", "5H", ACTION), "2H")
    assert (game.owed, legal(game)) == (2, {"2C", "draw"})


def test_each_two_adds_two():
    game = position("2H 2S KS | 2C 2D KD", "5H", ACTION)
    assert [play(game, two).owed for two in ("2H", "2C", "2S", "2D")] == [2, 4, 6, 8]


def test_paying_is_one_move_and_ends_the_turn_even_if_a_drawn_card_plays():
    game = play(position("KS | KD", "2H", ACTION, owed=2, stock="7H 8S 3C"), "draw")
    assert (codes(game.hands[0]), game.turn, game.owed) == (["8S", "KS", "7H"], 1, 0)


def test_a_paid_two_is_matched_like_any_card():
    game = play(position("KS | 7H 2S KD", "2H", ACTION, owed=2, stock="3S 4S 3C"), "draw")
    assert legal(game) == {"7H", "2S"}
    assert play(game, "2S").owed == 2


class TestADrawnTwo:
    def paid(self, rules=ACTION):
        return play(position("2S KS | KD", "2H", rules, owed=4, stock="2C 7H 2D 8S 3C"), "draw")

    def test_may_be_played_or_kept_but_an_older_two_may_not(self):
        assert legal(self.paid()) == {"2C", "2D", "pass"}

    def test_carries_the_chain_on(self):
        game = play(self.paid(), "2D")
        assert (game.turn, game.owed) == (1, 6)

    def test_ends_the_chain_when_kept(self):
        game = play(self.paid(), "pass")
        assert (game.turn, game.owed) == (1, 0)

    def test_waits_for_the_next_turn_without_the_option(self):
        game = self.paid(Rules.action(drawn_two_plays=False))
        assert (game.turn, game.owed) == (1, 0)

    def test_is_a_plain_card_if_the_penalty_took_the_last_of_the_stock(self):
        game = position("KS | KD", "2H", ACTION, owed=2, stock="2C 3C", reshuffles_left=0)
        assert (play(game, "draw 2C").owed, legal(game)) == (0, {"pass"})


def test_a_penalty_goes_on_into_the_reshuffled_stock():
    rules = Rules.action(drawn_two_plays=False)
    game = play(position("KS | KD", "2H", rules, owed=4, stock="3C"), "draw")
    assert (len(game.hands[0]), game.reshuffles_left, len(game.stock)) == (5, 4, 45)


def test_what_the_stock_cannot_supply_is_forgiven():
    game = position("KS | KD", "2H", ACTION, owed=6, stock="3C", reshuffles_left=0)
    game.play("draw")
    assert (len(game.hands[0]), game.turn, game.owed) == (2, 1, 0)


def test_a_two_played_when_nothing_can_be_drawn_is_a_plain_card():
    game = play(position("2H KS | 7H KD", "5H", ACTION, stock="", reshuffles_left=0), "2H")
    assert (game.owed, legal(game)) == (0, {"7H"})


def test_a_two_counts_if_playing_it_makes_a_new_stock():
    rest = " ".join(card for card in DECK if card not in ("2H", "KS", "5H"))
    game = play(position(f"2H KS | {rest}", "5H", ACTION, stock=""), "2H")
    assert (game.owed, codes(game.stock)) == (2, ["5H"])


@pytest.mark.parametrize(("clockwise", "turn"), [(True, 3), (False, 1)])
def test_a_reverse_takes_effect_at_once(clockwise, turn):
    game = play(position(FOUR, "5H", ACTION, clockwise=clockwise), "9H")
    assert (game.turn, game.clockwise) == (turn, not clockwise)


def test_a_reverse_changes_nothing_with_two_players():
    game = play(position("9H KS | KD", "5H", ACTION), "9H")
    assert (game.turn, game.clockwise) == (1, True)


@pytest.mark.parametrize(
    ("hands", "clockwise", "turn"),
    [(FOUR, True, 2), ("QH KS | KH | KC", False, 1), ("QH KS | KD", True, 0)],
)
def test_a_skip_misses_one_seat_so_two_players_get_another_turn(hands, clockwise, turn):
    assert play(position(hands, "5H", Rules(skip="Q"), clockwise=clockwise), "QH").turn == turn


@pytest.mark.parametrize("card", ["2H", "9H", "QH"])
def test_no_card_acts_unless_the_rules_say_so(card):
    game = play(position("2H 9H QH | KH | KC", "5H"), card)
    assert (game.turn, game.owed, game.clockwise) == (1, 0, True)


def test_any_rank_can_be_the_two():
    game = play(position("JH KS | JC 2H", "5H", Rules(draw_two="J")), "JH")
    assert (game.owed, legal(game)) == (2, {"JC", "draw"})
