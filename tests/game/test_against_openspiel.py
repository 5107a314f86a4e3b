"""With `after_draw="any"`, the engine agrees move for move with OpenSpiel's `crazy_eights`.

OpenSpiel is dealt our cards. Its rules part from ours in these places:

- With an empty stock it lets anyone pass. We let only a player pass who has drawn or cannot play.
- It ends a blocked round after one pass more than there are players, counting a drawer's pass.
- It ends a round after `max_turns` plays, which is set out of reach here.
- It reshuffles without end, or never. We stop after nine times.
- An action card that is turned up takes effect, so such deals are left out.
- For six players it has two decks, so the two agree only until our stock is empty.
- It charges other points for the cards left in a hand, so only who went out is compared.
"""

from collections import Counter
from itertools import product
from random import Random

import pyspiel
import pytest

from longsuit_widget import Game, Rules

DRAW, PASS, NAME_A_SUIT, CHOOSE_DEALER = 52, 53, 54, 52
SUITS, RANKS = "CDHS", ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
SPECIAL_CARDS = {"draw_two": "2", "drawn_two_plays": False, "skip": "Q", "reverse": "A"}
MOVES_COMPARED = {2: 11_804, 3: 8_495, 4: 10_313, 5: 9_551, 6: 4_990}  # by the number of players


def number(card):
    return 4 * RANKS.index(card.rank) + SUITS.index(card.suit)


def action(move):
    return number(move.card) if move.card else DRAW if move == "draw" else PASS


def take(theirs, action):
    assert action in theirs.legal_actions()  # it does not check for itself
    theirs.apply_action(action)


def dealt_alike(game):
    options = {
        "players": game.players,
        "max_draw_cards": game.rules.draw_limit or 52,
        "use_special_cards": bool(game.rules.skip),
        "reshuffle": bool(game.rules.reshuffles),
        "max_turns": 10_000,
    }
    theirs = pyspiel.load_game("crazy_eights", options).new_initial_state()
    take(theirs, CHOOSE_DEALER + (game.first - 1) % game.players)
    for cards in zip(*game.hands[game.first :], *game.hands[: game.first], strict=True):
        for card in cards:
            take(theirs, number(card))
    take(theirs, number(game.top))
    return theirs


def compare(game, rng, tally):
    """Make the same random moves in both, and say how the comparison ended."""
    theirs, greed = dealt_alike(game), rng.choice([0, 0.3, 0.7])
    while not game.over:
        seat, legal = game.turn, set(map(action, game.legal_moves))
        assert theirs.current_player() == seat
        assert set(theirs.legal_actions()) == legal | (set() if game.stock else {PASS})
        plays = [move for move in game.legal_moves if move.card]
        move = rng.choice(plays if plays and rng.random() > greed else game.legal_moves)
        stock, seen, before = game.stock, len(game.view().history), game.reshuffles_left
        game.play(move)
        take(theirs, action(move))
        tally["moves"] += 1
        if move.suit:
            assert len(theirs.legal_actions()) == 4
            take(theirs, NAME_A_SUIT + SUITS.index(move.suit))
        if game.players == 6 and (not game.stock or game.reshuffles_left < before):
            return "a second deck"
        if before == 1 > game.reshuffles_left:
            return "our last reshuffle"
        if move == "draw":
            assert game.players == 6 or set(theirs.legal_actions()) == set(map(number, stock))
            for event in game.view(seat).history[seen:]:
                tally[event.kind] += 1
                if event.card:
                    take(theirs, number(event.card))
    if not game.result.blocked:
        assert theirs.is_terminal()
        assert [score == 0 for score in theirs.returns()] == [not hand for hand in game.hands]
        return "went out"
    if theirs.is_terminal():
        return "blocked"
    assert theirs.legal_actions() == [PASS]
    take(theirs, PASS)
    assert theirs.is_terminal()
    return "blocked a pass later"


@pytest.mark.parametrize("players", MOVES_COMPARED)
def test_the_same_seat_has_the_same_moves_all_through_a_round(players):
    rng, tally = Random(players), Counter()
    settings = product([1, 2, 3, 5, None], [0, 9], [{}, SPECIAL_CARDS], range(6))
    for draw_limit, reshuffles, special, _ in settings:
        rules = Rules(after_draw="any", draw_limit=draw_limit, reshuffles=reshuffles, **special)
        game = Game(rules, players, rng.getrandbits(64), rng.randrange(players))
        if game.top.rank not in special.values():
            tally[compare(game, rng, tally)] += 1
    assert tally["moves"] == MOVES_COMPARED[players]
    assert tally["went out"] > 20
    assert tally["penalty"] > 100
    if players < 6:
        assert min(tally["reshuffle"], tally["blocked a pass later"]) > 0
