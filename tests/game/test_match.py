"""Scoring, the moving deal, and the end of a match."""

import copy
from collections import Counter
from random import Random

import pytest
from game.playouts import ACTION, finish, finish_match, play, position

from longsuit_widget import Match, Rules


def after(moves, hands, top, rules=ACTION, **options):
    return Match.from_game(play(position(hands, top, rules, **options), moves))


def test_every_seat_adds_the_points_in_its_own_hand():
    match = after("7H", "7H | 8S KD | AC 3C", "5H")
    assert (match.scores, match.totals) == (((0, 60, 4),), (0, 60, 4))
    assert (match.over, match.winners) == (False, ())
    assert match.next_round().view().totals == match.totals == (0, 60, 4)


def test_a_blocked_round_is_scored_and_the_lowest_total_wins_not_the_fewest_cards():
    match = after("pass pass", "KD | AC 3C", "5H", Rules(target=10), stock="", reshuffles_left=0)
    assert (match.game.winners, match.totals, match.winners) == ((0,), (10, 4), (1,))


def test_equal_lowest_totals_share_the_win():
    dry = {"stock": "", "reshuffles_left": 0}
    match = after("pass pass pass", "4D | KD | AC 3C", "5H", Rules(target=10), **dry)
    assert match.winners == (0, 2)
    assert "won by seat 0 and seat 2" in repr(match)


@pytest.mark.parametrize(("target", "over"), [(59, True), (60, True), (61, False)])
def test_reaching_the_target_ends_the_match(target, over):
    assert after("7H", "7H | 8S KD", "5H", Rules(target=target)).over is over


def test_points_count_only_after_the_round():
    match = after("", "7H | 8S KD", "5H", Rules(target=1))
    assert (match.over, match.totals, match.scores) == (False, (0, 0), ())


def test_the_first_dealer_is_random_and_the_next_seat_starts():
    matches = [Match(ACTION, 4, seed) for seed in range(200)]
    dealers = Counter(match.dealer for match in matches)
    assert all(dealers[seat] > 30 for seat in range(4))
    assert all(match.game.turn == (match.dealer + 1) % 4 for match in matches)
    assert Match(ACTION, 4, first=2).game.turn == 2


def test_the_next_round_starts_clean_and_the_deal_moves_clockwise():
    match = after("8S", "KD | 8S | 3C", "8H", turn=1, suit="C", clockwise=False, reshuffles_left=0)
    game = match.next_round()
    assert (match.dealer, game.turn, game.clockwise, game.owed) == (1, 2, True, 0)
    assert (game.suit, game.reshuffles_left, game.view().history) == (game.top.suit, 5, ())


def test_without_a_target_seat_zero_starts_and_one_round_decides():
    assert {Match(players=4, seed=seed).game.turn for seed in range(20)} == {0}
    match = after("pass pass", "KD | AC 3C", "5H", Rules(), stock="", reshuffles_left=0)
    assert (match.over, match.winners) == (True, (0,))


def test_the_deals_of_a_seed_do_not_depend_on_the_play():
    one, other = (Match(Rules.action(target=10_000), 3, seed=5) for _ in range(2))
    first_stock = one.game.stock
    finish(one.game, Random(1))
    finish(other.game, Random(2))
    assert one.game.moves != other.game.moves
    assert one.next_round().stock == other.next_round().stock != first_stock


def test_a_round_out_of_time_is_refused():
    with pytest.raises(ValueError, match="Round 1 is not over"):
        Match(ACTION).next_round()
    with pytest.raises(ValueError, match="The match is over"):
        after("7H", "7H | KD", "5H", Rules(target=1)).next_round()


def test_a_move_between_rounds_says_how_to_go_on():
    with pytest.raises(ValueError, match=r"Round 1 is over: call next_round\(\)"):
        after("7H", "7H | KD", "5H").play("draw")


def test_a_match_plays_the_very_game_it_was_made_from():
    game = position("7H KS | KD", "5H")
    match = Match.from_game(game)
    match.play("7H")
    assert (game.top, match.view(), match.view(0)) == ("7H", game.view(1), game.view(0))


@pytest.mark.parametrize("duplicate", [Match.copy, copy.copy, copy.deepcopy])
def test_a_copy_is_separate_and_goes_on_alike(duplicate):
    match = after("7H", "7H | KD", "5H")
    match.next_round()
    before, twin = match.to_json(), duplicate(match)
    finish_match(twin, Random(0))
    assert match.to_json() == before
    assert finish_match(match, Random(0)).to_json() == twin.to_json()
