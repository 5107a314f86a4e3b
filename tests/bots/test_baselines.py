"""The baselines keep to their definitions, since every strength figure rests on them."""

from collections import Counter
from random import Random

import pytest
from game.playouts import ACTION, play, position, positions, random_game

from longsuit_widget import Decision
from longsuit_widget.bots import LongSuit, RandomCard

BOTH = pytest.mark.parametrize("bot", [RandomCard(), LongSuit()], ids=repr)


def shares(bot, hand: str, top: str) -> dict[str, float]:
    view, rng, tries = position(f"{hand} | QS", top).view(), Random(0), 1200
    chosen = Counter(bot(view, rng).move.code for _ in range(tries))
    return {move: times / tries for move, times in chosen.items()}


def evenly(moves: str):
    return pytest.approx(dict.fromkeys(moves.split(), 1 / len(moves.split())), abs=0.05)


def test_random_card_picks_among_cards_and_not_among_moves():
    expected = {"7H": 1 / 3, "5C": 1 / 3} | {f"8S>{suit}": 1 / 12 for suit in "SHCD"}
    assert shares(RandomCard(), "7H 5C 8S KD", "5H") == pytest.approx(expected, abs=0.04)
    decision = RandomCard()(position("7H 5C 8S KD | QS", "5H").view(), Random(0))
    assert dict(decision.candidates) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("hand", "moves"),
    [
        pytest.param("5C 9C KC 7H 2H", "5C", id="its longest suit"),
        pytest.param("2D 3D 4D 5C 9C 7H", "5C", id="the longest of those that play"),
        pytest.param("5C 8C 7H 2H", "7H 2H", id="eights not counted, any card of the suit"),
        pytest.param("5C 9C 7H 5D KD", "5C 5D", id="a tie between suits"),
        pytest.param("8C 2C 3C 7H", "7H", id="no eight while another card plays"),
        pytest.param("8C 2D 3D 4C", "8C>D", id="names its longest suit"),
        pytest.param("8C 2D 3S", "8C>D 8C>S", id="a tie between suits to name"),
        pytest.param("8C 8S 2D", "8C>D 8S>D", id="either eight"),
        pytest.param("8C", "8C", id="a last eight"),
    ],
)
def test_long_suit_plays(hand, moves):
    assert shares(LongSuit(), hand, "5H") == evenly(moves)


@pytest.mark.parametrize(
    ("hand", "why"),
    [
        ("5C 9C 7H", "Of the suits that play, none is longer than clubs, where it holds 2."),
        ("8C 2D", "Only an eight plays. Of its suits, none is longer than diamonds, where"),
        ("8C 8D", "It holds only eights, so any suit will do."),
        ("8C", "Its last card plays."),
        ("2D", "No card plays."),
    ],
)
def test_long_suit_says_why(hand, why):
    assert LongSuit()(position(f"{hand} | QS", "5H").view(), Random(0)).why.startswith(why)


@BOTH
def test_a_drawn_card_that_plays_is_played(bot):
    drew = play(position("KS | QS", "5H", stock="9H 4D"), "draw")
    paid = play(position("KS | QS", "2H", ACTION, owed=2, stock="2C 4D 6D"), "draw")
    assert [bot(game.view(), Random(0)).move for game in (drew, paid)] == ["9H", "2C"]


@BOTH
def test_decisions_in_random_positions(bot):
    rng = Random(12)
    for _ in range(40):
        for game in positions(random_game(rng), rng):
            if game.over:
                continue
            view = game.view()
            decision = bot(view, rng)
            plays = [move for move in view.legal_moves if move.card]
            scores = dict(decision.candidates)
            assert isinstance(decision, Decision)
            assert decision.why.endswith(".")
            assert list(scores) == (plays or list(view.legal_moves))
            assert decision.move in scores
            if isinstance(bot, LongSuit):
                assert scores[decision.move] == max(scores.values())
            else:
                assert sum(scores.values()) == pytest.approx(1)


@BOTH
def test_all_chance_comes_from_the_generator(bot):
    view = position("2H 3H 4H 6H 7H | QS", "5H").view()
    one, other = ([bot(view, Random(seed)) for seed in range(30)] for _ in range(2))
    assert one == other


@BOTH
def test_a_seat_that_is_not_to_move_is_refused(bot):
    with pytest.raises(ValueError, match="Seat 1 has no move"):
        bot(position("7H | QS", "5H").view(1), Random(0))
