"""Cards, hands and moves, as people type, print and compare them."""

import copy
import pickle

import pytest
from game.playouts import codes
from hypothesis import given, settings
from hypothesis import strategies as st
from referee import DECK

from longsuit_widget import Card, Game, Hand, Move, Suit
from longsuit_widget.game.moves import Moves, numbered

MOVES = numbered("8")

FULL_WIDTH_10H = "\uff11\uff10\uff28"


@pytest.mark.parametrize(
    "typed",
    [
        *["10H", "10h", "th", "TH", "10♥", "10♡", "10♥\ufe0f", " 10 h\n", FULL_WIDTH_10H],
        *["10 of hearts", "Ten of Hearts", "ten heart", "ten♥", "10\xa0hearts", Card("10H")],
    ],
)
def test_ways_to_type_a_card(typed):
    assert Card(typed).code == "10H"
    game = Game.from_position(hands=["7S 10H", "2C"], top="5H")
    view = game.view()
    game.play(typed)
    for cards in (view.hand, view.hand[1:], game.played, view.legal_moves, game.moves):
        assert typed in cards
        assert (cards[cards.index(typed)], cards.count(typed)) == ("10H", 1)
    assert typed not in game.hands[0]


@pytest.mark.parametrize("typed", ["", "10", "H", "1H", "11H", "10X", "7H 8S", "joker", 7, None])
def test_what_is_no_card(typed):
    with pytest.raises(ValueError, match=r"is not a card\. Write a rank and a suit"):
        Card(typed)


@pytest.mark.parametrize("word", ["eights", "aces", "twos", "eighth", "tend"])
def test_the_last_letter_of_a_word_is_not_a_suit(word):
    for kind in (Card, Hand, Move):
        with pytest.raises(ValueError, match=f"'{word}' is not a"):
            kind(word)


def test_every_card_and_move_reads_back_from_its_code_and_its_print():
    for code in DECK:
        card = Card(code)
        assert (card.code, card.rank + card.suit) == (code, code)
        assert Card(str(card)) is Card(f"{card.rank} of {card.suit.word}") is card
    assert len(set(MOVES)) == 52 + 16 + 2
    for number, move in enumerate(MOVES):
        assert Move(move.code) is Move(str(move)) is move
        assert move.number == number


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("7 of hearts", "7H"),
        (Card("7H"), "7H"),
        ("8s>h", "8S>H"),
        ("8♠ -> ♥", "8S>H"),
        ("8♠→♥\ufe0f", "8S>H"),
        ("Eight of spades naming hearts", "8S>H"),
        (" Draw ", "draw"),
        ("Draw a card", "draw"),
        ("PASS", "pass"),
        ("keep", "pass"),
        ("Keep it", "pass"),
    ],
)
def test_ways_to_type_a_move(typed, code):
    assert Move(typed).code == code
    assert Moves(MOVES).index(typed) == MOVES.index(code)


@pytest.mark.parametrize("other", ["draw", "8S>H", "8", "", Move("8S>H"), 8, None, ["8S"]])
def test_what_is_no_card_is_in_no_hand(other):
    assert other not in Hand("8S 8H")


@pytest.mark.parametrize(
    "typed",
    [
        *["7H 10S", "7h,ts", "7♥10♠", " 7H;\n10S ", "['7H', '10S']", "7 of hearts, ten of spades"],
        ["7H", Card("10S")],
    ],
)
def test_ways_to_type_a_hand(typed):
    assert codes(Hand(typed)) == ["7H", "10S"]


@pytest.mark.parametrize(("typed", "culprit"), [("7H 17S", "17s"), ("7H 8", "8"), ("7Hx", "7hx")])
def test_a_hand_skips_nothing_that_it_cannot_read(typed, culprit):
    with pytest.raises(ValueError, match=f"'{culprit}' is not a card"):
        Hand(typed)


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(st.text("1078AQTSHshof♥>-, \n\ufe0f\0é", max_size=8))
def test_any_text_is_read_or_refused_in_words(text):
    for kind in (Card, Move, Hand, Suit):
        try:
            value = kind(text)
        except ValueError as error:
            assert "is not a" in str(error) or "Only an eight" in str(error)  # noqa: PT017
        else:
            assert kind(str(value)) == value


@pytest.mark.parametrize(
    ("value", "printed", "written"),
    [
        (Card("10H"), "10♥", "Card('10H')"),
        (Suit("♥"), "H", "Suit('H')"),
        (Move("8S>H"), "8♠ naming hearts", "Move('8S>H')"),
        (Move("draw"), "draw", "Move('draw')"),
        (Hand("QD AS"), "Q♦ A♠", "Hand('QD AS')"),
        (Hand(), "", "Hand('')"),
    ],
)
def test_printing_and_copying(value, printed, written):
    assert (str(value), repr(value), f"{value:>20}") == (printed, written, printed.rjust(20))
    for twin in (eval(written), copy.deepcopy(value), pickle.loads(pickle.dumps(value))):
        assert (twin, type(twin)) == (value, type(value))


def test_cards_and_moves_equal_their_codes():
    assert {"7H": 1}[Card("7H")] == {Move("7H"): 1}[Card("7H")] == 1
    assert Move("draw") == "draw"
    assert Card("8S") != Move("8S>S")
    assert Card("7H") != "7h"  # or a set and a list would disagree, since their hashes differ


def test_cards_and_moves_sort():
    assert codes(sorted(Hand("2H KS 10S AS"))) == ["AS", "10S", "KS", "2H"]
    assert sorted(map(Move, ["pass", "draw", "8S>H", "7H"])) == ["7H", "8S>H", "draw", "pass"]
    with pytest.raises(TypeError, match="not supported"):
        sorted([Card("7H"), Move("draw")])


def test_part_of_a_hand_is_a_hand():
    hand = Hand("7H 8S 9D")
    assert (repr(hand[:2]), repr(hand[-1])) == ("Hand('7H 8S')", "Card('9D')")


@pytest.mark.parametrize("value", [Card("7H"), Move("7H")])
def test_cards_and_moves_cannot_be_changed(value):
    with pytest.raises(AttributeError, match="cannot be changed"):
        value.code = "8S"
    with pytest.raises(AttributeError, match="cannot be changed"):
        del value.suit
