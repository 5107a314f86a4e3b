"""An illegal move says why, lists the legal ones and changes nothing."""

import re
from random import Random

import pytest
from game.playouts import ACTION, codes, everything, play, position, positions, random_game

from longsuit_widget import Rules
from longsuit_widget.game.moves import numbered

HANDS = "7H 8S KD 2S | 3C"
OWING = {"top": "2H", "rules": ACTION, "owed": 2}
PAIRS = {"hands": "7H 7C 8S | 3C", "rules": Rules(same_rank=True)}
ANY = Rules(after_draw="any")


@pytest.mark.parametrize(
    ("options", "before", "move", "why"),
    [
        ({}, "", "3C", "it is seat 0's turn, and that card is not in its hand"),
        ({}, "", "KD", "neither the suit in force (hearts) nor the top card's rank (5)"),
        ({"top": "8H", "suit": "C"}, "", "7H", "neither the suit in force (clubs)"),
        ({}, "", "8S", "a wild card must name a suit"),
        ({"hands": "8S | 3C"}, "", "8S>H", "a last card ends the round and names no suit"),
        ({}, "", "pass", "only for a player who can neither play nor draw"),
        ({"rules": ACTION}, "", "draw", "these rules allow no drawing by choice"),
        ({"stock": "", "reshuffles_left": 0}, "", "draw", "the stock is empty"),
        ({"stock": "9H 4D"}, "draw", "7H", "after a draw, only the card just drawn can be played."),
        ({"stock": "9H 4D"}, "draw", "draw", "drawing is over"),
        ({"stock": "9H 4D", "rules": Rules(may_keep=False)}, "draw", "pass", "not allow keeping"),
        ({"stock": "9C 4D", "rules": Rules(draw_limit=3)}, "draw", "pass", "so draw again"),
        ({"stock": "9C 4D", "rules": Rules(draw_limit=3)}, "draw", "9C", "matches neither"),
        (OWING, "", "8S>H", "2 cards are owed"),
        (OWING, "", "pass", "2 cards are owed"),
        (OWING | {"stock": "2C 4D 6D"}, "draw", "2S", "only a card just drawn that passes it on"),
        ({"hands": "7H | 3C"}, "7H", "draw", "the round is over"),
        ({}, "", "7H>S", "only a wild card names a suit, and 7♥ is not one"),
        ({"rules": Rules(wild="K")}, "", "8S>H", "only a wild card names a suit"),
        ({"rules": Rules(suits="SHC"), "hands": "7H 8S | 3C"}, "", "8S>D", "has no diamonds"),
        ({}, "", "7H uncalled", "there is no last card to call"),
        ({}, "", "draw uncalled", "is not a move"),
        ({"rules": Rules(big_draw="7H")}, "7H", "3C", "5 cards are owed, so draw them"),
        (PAIRS, "7H", "8S>H", "only another 7 can follow"),
        (PAIRS, "7H", "draw", "only another 7 can follow"),
        ({"stock": "9C 4D", "rules": ANY}, "draw", "draw", "a turn has at most 1 drawn"),
        ({"rules": ANY.replace(draw_limit=3)}, "draw", "pass", "who can draw no more"),
        ({}, "", "8S>X", "'x' is not a suit"),
        ({}, "", "fold", "'fold' is not a move"),
        ({}, "", None, "None is not a move"),
        ({}, "", 6, "6 is not a move"),
        ({}, "", ["7H"], "['7H'] is not a move"),
    ],
)
def test_the_reason_given(options, before, move, why):
    game = play(position(**{"hands": HANDS, "top": "5H"} | options), before)
    untouched = everything(game)
    with pytest.raises(ValueError, match=re.escape(why)) as refusal:
        game.play(move)
    listed = ", ".join(codes(game.legal_moves)) or "none"
    assert str(refusal.value).endswith(f" Legal moves: {listed}.")
    assert everything(game) == untouched


def test_every_move_that_is_not_listed_is_refused():
    rng = Random(6)
    for _ in range(25):
        for game in positions(random_game(rng), rng):
            if game.over or rng.random() < 0.1:
                untouched = everything(game), game.to_json()
                for move in set(numbered("8") + numbered(game.rules.wild)) - set(game.legal_moves):
                    with pytest.raises(ValueError, match=r"is not legal: .+\. Legal moves: .+\."):
                        game.play(move)
                assert (everything(game), game.to_json()) == untouched
