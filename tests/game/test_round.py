"""The rules of a round, one sentence at a time."""

from types import SimpleNamespace

import pytest
from game.playouts import codes, legal, play, position
from referee import DECK, points_of

from longsuit_widget import Game, Rules
from longsuit_widget.game import engine
from longsuit_widget.game.chance import _luck_behind
from longsuit_widget.game.opening import stock_of
from longsuit_widget.game.state import State

DRY = {"stock": "", "reshuffles_left": 0}


class TestDeal:
    @pytest.mark.parametrize(
        ("rules", "players", "size"),
        [
            (Rules(), 2, 7),
            (Rules(), 3, 5),
            (Rules(), 4, 5),
            (Rules.action(), 2, 5),
            (Rules(hand_size=1), 2, 1),
            (Rules(hand_size=10), 4, 10),
        ],
    )
    def test_hand_sizes(self, rules, players, size):
        game = Game(rules, players, seed=0)
        assert [len(hand) for hand in game.hands] == [size] * players
        assert (len(game.stock), len(game.played)) == (51 - size * players, 1)

    def test_any_card_but_an_eight_is_turned_up(self):
        tops = {Game(seed=seed).top.code for seed in range(600)}
        assert set(DECK) - tops == {"8S", "8H", "8C", "8D"}

    def test_a_turned_up_eight_goes_back_at_a_random_place(self):
        others = [card for card in range(52) if card % 13 != 7] + [20, 33, 46]
        eight_after_the_hands = [*others[:-14], 7, *others[-14:]]
        found = set()
        for place in range(37):
            numbers = iter([*_luck_behind(eight_after_the_hands), (place + 0.5) / 38])
            state = State.before_deal(Rules(), 2)
            engine.deal(state, 0, SimpleNamespace(random=numbers.__next__))
            assert state.top == others[place]
            found.add(stock_of(state).index("8S"))
        assert found == set(range(37))

    @pytest.mark.parametrize("rank", ["2", "9", "Q"])
    def test_a_turned_up_action_card_has_no_effect(self, rank):
        deals = (Game(Rules.action(skip="Q"), 4, seed, first=2) for seed in range(500))
        game = next(game for game in deals if game.top.rank == rank)
        assert (game.turn, game.owed, game.clockwise) == (2, 0, True)

    def test_clockwise_is_rising_seat_number(self):
        game = position("2H KS | 3H KD | 4H KC", "5H", turn=1)
        assert [play(game, move).turn for move in ("3H", "4H", "2H")] == [2, 0, 1]

    def test_a_seed_fixes_the_deal_and_no_seed_does_not(self):
        assert Game(seed=7).stock == Game(seed=7).stock != Game(seed=8).stock
        assert Game().stock != Game().stock


class TestPlay:
    def test_a_card_matches_the_suit_or_the_rank(self):
        assert legal(position("7H 5S 7S KD | 2C", "5H")) == {"7H", "5S", "draw"}

    def test_an_eight_plays_on_anything_and_names_any_suit(self):
        assert legal(position("8S KD | 2C", "5H")) == {"8S>S", "8S>H", "8S>C", "8S>D", "draw"}

    def test_the_named_suit_holds_through_draws_until_a_card_is_played_on_it(self):
        game = position("8S KD 3C | 2C", "5H", stock="4C 6C 7C")
        assert [play(game, move).suit for move in ("8S>D", "draw", "KD")] == ["D", "D", "D"]
        game = play(position("8S KD | 8C 2C", "5H"), "8S>D 8C>H")
        assert game.suit == "H"

    def test_playing_by_rank_changes_the_suit(self):
        assert play(position("5S KD | 2C", "5H"), "5S").suit == "S"


class TestDraw:
    @pytest.mark.parametrize(("free", "moves"), [(True, {"7H", "draw"}), (False, {"7H"})])
    def test_drawing_by_choice(self, free, moves):
        assert legal(position("7H KD | 2C", "5H", Rules(free_draw=free))) == moves

    def test_with_nothing_to_play_the_only_move_is_to_draw(self):
        assert legal(position("KD | 2C", "5H", Rules(free_draw=False))) == {"draw"}

    @pytest.mark.parametrize(("keep", "moves"), [(True, {"9H", "pass"}), (False, {"9H"})])
    def test_only_the_card_just_drawn_can_be_played(self, keep, moves):
        rules = Rules(may_keep=keep, draw_limit=3)
        assert legal(play(position("7H KD | 2C", "5H", rules, stock="9H 4D"), "draw")) == moves

    def test_keeping_ends_the_turn(self):
        game = play(position("KD | 2C", "5H", stock="9H 4D"), "draw pass")
        assert (game.turn, codes(game.hands[0])) == (1, ["9H", "KD"])

    def test_a_drawn_eight_names_a_suit(self):
        game = play(position("KD | 2C", "5H", stock="8C 4D"), "draw")
        assert legal(game) == {"8C>S", "8C>H", "8C>C", "8C>D", "pass"}

    @pytest.mark.parametrize("limit", [1, 2, 3])
    def test_the_turn_ends_by_itself_at_the_limit(self, limit):
        game = position("7H | 2C", "5H", Rules(draw_limit=limit), stock="2S 3S 4S 6S")
        for _ in range(limit - 1):
            assert legal(play(game, "draw")) == {"draw"}
        assert (play(game, "draw").turn, len(game.hands[0])) == (1, 1 + limit)

    def test_the_last_card_that_the_limit_allows_can_be_played(self):
        game = position("KD | 2C", "5H", Rules(draw_limit=2), stock="2S 9H 4S")
        assert legal(play(game, "draw draw")) == {"9H", "pass"}

    def test_no_limit_is_until_one_plays_even_across_a_reshuffle(self):
        game = position("KD | 2C", "5H", Rules(draw_limit=None), stock="2S 3S 4S 6S")
        play(game, "draw draw draw draw")
        assert (game.turn, game.reshuffles_left, legal(game)) == (0, 0, {"draw"})


class TestReshuffle:
    def test_it_happens_as_soon_as_the_last_card_is_drawn(self):
        game = position("KD | 2C", "5H", stock="9H")
        under = game.played[:-1]
        game.play("draw")
        assert sorted(game.stock) == sorted(under)
        assert game.stock not in (under, under[::-1])
        assert (codes(game.played), legal(game)) == (["5H"], {"9H", "pass"})

    def test_it_waits_for_a_card_under_the_top_card(self):
        rest = " ".join(card for card in DECK if card not in ("7H", "KD", "5H"))
        game = position(f"7H KD | {rest}", "5H", stock="")
        assert (game.stock, game.reshuffles_left) == ((), 1)
        game.play("7H")
        assert (codes(game.stock), game.top, game.reshuffles_left) == (["5H"], "7H", 0)

    def test_it_stops_when_none_remain(self):
        game = play(position("KD | 2C", "5H", Rules(reshuffles=0), stock="9S"), "draw")
        assert (game.stock, len(game.played)) == ((), 49)


class TestPass:
    def test_only_who_can_neither_play_nor_draw_may_pass(self):
        assert legal(position("KD | 2C", "5H", **DRY)) == {"pass"}
        assert legal(position("7H KD | 2C", "5H", **DRY)) == {"7H"}

    def test_fewest_cards_win_a_blocked_round_whatever_their_points(self):
        game = play(position("AD 2D | KC | 3D 4D", "5H", **DRY), "pass pass")
        assert (game.over, game.winners, game.result) == (False, (), None)
        game.play("pass")
        assert (game.winners, game.result.blocked, game.legal_moves) == ((1,), True, ())

    def test_a_play_restarts_the_count(self):
        game = play(position("AD | KC | 7H 4D", "5H", **DRY), "pass pass 7H pass pass")
        assert not game.over
        assert play(game, "pass").winners == (0, 1, 2)

    def test_neither_drawing_nor_keeping_counts_as_a_pass(self):
        game = position("AD | KC", "5H", stock="9H", reshuffles_left=0)
        assert legal(play(game, "draw pass pass")) == {"9H"}
        game = position("AD | KC", "5H", stock="9S", reshuffles_left=0)
        assert not play(game, "draw pass").over


class TestGoingOut:
    def test_it_ends_the_round_at_once(self):
        game = play(position("7H | 2C KD", "5H"), "7H")
        assert (game.winners, game.points, game.result.blocked) == ((0,), (0, 12), False)

    def test_a_last_two_makes_nobody_draw(self):
        game = play(position("2C | KD", "2H", Rules.action(), owed=2), "2C")
        assert (game.winners, game.owed, codes(game.hands[1])) == ((0,), 0, ["KD"])

    def test_every_card_has_its_points(self):
        for card in DECK:
            other, top = [each for each in DECK if each != card][:2]
            assert position(f"{card} | {other}", top).points[0] == points_of([card])
