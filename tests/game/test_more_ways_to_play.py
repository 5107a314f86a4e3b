"""Other decks and wild cards, the card books' game, big draws, pairs and the last-card call."""

from collections import Counter

import pytest
from game.playouts import legal, play, position

from longsuit_widget import Game, Match, Move, Rules

ANY = Rules(after_draw="any")
PAIRS = Rules(same_rank=True, draw_two="2", reverse="9", skip="K", big_draw="QS")
CALLING = Rules(last_card_call=True, draw_two="2")
NO_STOCK = {"stock": "", "reshuffles_left": 0}


def test_only_the_wild_rank_is_wild_and_it_scores_50():
    game = position("JS 8C 2D | JH", "9H", Rules(wild="J"))
    assert legal(game) == {"JS>S", "JS>H", "JS>C", "JS>D", "draw"}
    assert game.points == (60, 50)
    assert [move.number for move in game.legal_moves] == [52, 53, 54, 55, 68]


def test_a_wild_card_names_only_a_suit_of_the_deck():
    assert legal(position("8S 5S | 6S", "7H", Rules.tiny())) == {"8S>S", "8S>H", "draw"}


def test_a_wild_card_turned_up_from_a_short_deck_means_a_whole_new_deal():
    games = [Game(Rules.tiny(), seed=seed) for seed in range(1400)]
    assert Counter(game.top.rank for game in games).keys() == {"5", "6", "7"}
    # Given the top card, each of the other seven is as likely to be the stock: an eight 2 in 7.
    # Putting the eight back and turning up the next would make that 12 in 27.
    assert sum(game.stock[0].rank == "8" for game in games) == pytest.approx(400, abs=60)


def test_a_deal_ends_even_if_only_wild_cards_are_left_to_turn_up():
    games = [Game(Rules(hand_size=10), players=5, seed=seed) for seed in range(1000)]
    assert {(game.top.rank == "8", len(game.stock)) for game in games} == {(False, 1)}


def test_a_blocked_round_goes_to_the_fewest_cards_or_points():
    def winners(blocked):
        game = position("KS | 2C 3C", "5H", Rules(blocked=blocked), **NO_STOCK)
        return play(game, "pass pass").winners

    assert (winners("cards"), winners("points")) == ((0,), (1,))


def test_after_a_draw_any_card_may_be_played():
    assert legal(play(position("7H 2S | 3C", "5H", ANY, stock="KC 4D"), "draw")) == {"7H", "pass"}


@pytest.mark.parametrize(
    ("options", "hand", "stock", "moves"),
    [
        ({"draw_limit": 3}, "7H", "9H 4D", {"7H", "9H", "draw"}),
        ({"draw_limit": 3, "free_draw": False}, "2S", "9H 4D", {"9H", "pass"}),
        ({"draw_limit": 3}, "2S", "KC 4D", {"draw"}),
        ({"draw_limit": 3, "reshuffles": 0}, "2S", "KC", {"pass"}),
        ({"may_keep": False}, "7H", "KC 4D", {"7H"}),
        ({"may_keep": False}, "2S", "KC 4D", {"pass"}),
    ],
)
def test_whoever_can_draw_no_more_passes_or_plays(options, hand, stock, moves):
    game = position(f"{hand} | 3C", "5H", ANY.replace(**options), stock=stock)
    assert legal(play(game, "draw")) == moves


def test_the_winner_collects_and_the_highest_total_wins():
    game = position("7H | 8S | KD AC", "5H", Rules(scoring="winner", target=50))
    match = Match.from_game(game)
    match.play("7H")
    assert (game.points, match.scores) == ((0, 50, 11), ((61, 0, 0),))
    assert (match.totals, match.winners) == ((61, 0, 0), (0,))


def test_a_blocked_rounds_winners_collect_what_each_hand_has_above_theirs():
    game = position("4S | 9C | 2C 3C | KS KC", "6H", Rules(scoring="winner"), **NO_STOCK)
    assert game.scores == (0, 0, 0, 0)
    assert play(game, "pass pass pass pass").scores == (5 + 1 + 16, 11, 0, 0)


def test_a_big_draw_cannot_be_answered_and_answers_nothing():
    rules = Rules(big_draw="QS", draw_two="2")
    game = position("QS 3D | 2S QH 8C | 4C", "5S", rules, stock="2H 3H 4H 5H 6H 7H")
    assert (play(game, "QS").owed, legal(game)) == (5, {"draw"})
    assert (play(game, "draw").turn, game.owed, len(game.hands[1])) == (2, 0, 8)
    assert legal(position("QS 3D | 4C", "2S", rules, owed=2)) == {"draw"}
    assert play(position("QH 3D | 4C", "5H", rules), "QH").owed == 0
    assert play(position("QS 3D | 4C", "5S", rules, **NO_STOCK), "QS").owed == 0


@pytest.mark.parametrize(
    ("moves", "turn", "owed", "clockwise"),
    [
        ("2C 2D", 1, 4, True),
        ("2C pass", 1, 2, True),
        ("9C 9D", 3, 0, False),
        ("KC KD", 2, 0, True),
        ("KC pass", 2, 0, True),
        ("QC QS pass", 1, 5, True),
        ("QC QS QD", 1, 5, True),
        ("8C>D", 1, 0, True),
    ],
)
def test_several_of_a_rank(moves, turn, owed, clockwise):
    game = position("2C 2D 9C 9D KC KD QC QS QD 8C 8D | 3H | 4H | 5H", "5C", PAIRS)
    assert (play(game, moves).turn, game.owed, game.clockwise) == (turn, owed, clockwise)


@pytest.mark.parametrize("rank", ["2", "9", "K", "7"])
def test_stopping_early_looks_the_same_as_having_no_more(rank):
    more, none = (
        play(position(f"{rank}C {other} JH | 3H | 4H | 5H", "5C", PAIRS), f"{rank}C")
        for other in (f"{rank}D", "6D")
    )
    assert (more.turn, legal(more)) == (0, {f"{rank}D", "pass"})
    waiting = [seat for seat in (1, 2, 3) if seat != none.turn]
    assert [more.view(seat) for seat in waiting] == [none.view(seat) for seat in waiting]
    assert more.view(0).covered() == none.view(0).covered()
    more.play("pass")
    assert [more.view(seat) for seat in (1, 2, 3)] == [none.view(seat) for seat in (1, 2, 3)]


def test_code_never_forgets_its_last_card():
    game = position("7H 2S | 3C", "5H", CALLING)
    assert legal(game) == {"7H", "draw"}
    assert play(game, "7H").hands[0] == ("2S",)


def test_an_uncalled_last_card_costs_two_and_the_record_holds_it():
    game = position("2H 9S | 3C", "5H", CALLING, stock="4D 6D 7D 9D")
    game.play(Move("2H").uncalled)
    assert (game.hands[0].code, game.turn, game.owed) == ("9S 4D 6D", 1, 2)
    assert [(event.kind, event.card) for event in game.view(1).history] == [
        ("play", "2H"), ("forfeit", None), ("forfeit", None),
    ]  # fmt: skip
    loaded = Game.from_json(game.to_json())
    assert (loaded.moves, loaded.moves[0].called) == (("2H uncalled",), "2H")
    assert loaded.hands == game.hands


def test_a_pair_that_goes_out_needs_no_call():
    game = position("7H 7S | 3C", "5H", CALLING.replace(same_rank=True))
    with pytest.raises(ValueError, match="no last card to call"):
        game.play("7H uncalled")
    assert play(game, "7H 7S").winners == (0,)
