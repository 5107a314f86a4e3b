"""The fixed opponents that every strength figure is stated against.

Both draw or pass only when no card plays, and always play a drawn card that plays.
"""

from dataclasses import dataclass
from random import Random

from longsuit_widget.belief.sight import sight_of
from longsuit_widget.bots import heuristics
from longsuit_widget.bots.contract import Decision, check_call, only_move
from longsuit_widget.game import Card, Hand, Move, Suit, View
from longsuit_widget.game.moves import MOVES


@dataclass(frozen=True)
class RandomCard:
    """Plays any card that plays, each as likely as the next, and names any suit."""

    def __call__(self, view: View, rng: Random) -> Decision:
        check_call(view, rng)
        if forced := only_move(view):
            return forced
        playable = _playable(view)
        move = MOVES[heuristics.random_card(sight_of(view), rng)]
        chances = [
            (each, 1 / len(playable) / (4 if each.suit else 1))
            for each in view.legal_moves
            if each.card
        ]
        return Decision(move, f"Picked at random from what plays: {playable}.", chances)


@dataclass(frozen=True)
class LongSuit:
    """Plays from its longest suit, and an eight only when nothing else plays.

    >>> from longsuit_widget import Game
    >>> game = Game.from_position(hands=["5C 9C KC 7H 8S", "2D"], top="5H")
    >>> LongSuit()(game.view(), Random(0)).why
    'Of the suits that play, none is longer than clubs, where it holds 3.'
    """

    def __call__(self, view: View, rng: Random) -> Decision:
        check_call(view, rng)
        if forced := only_move(view):
            return forced
        hand = view.hand.mask
        move = MOVES[heuristics.long_suit(sight_of(view), rng)]

        def length(suit: Suit) -> int:
            return heuristics.suit_length(hand, suit.number)

        # A plain card scores its suit's length, at least 1. An eight scores less than any.
        scores: list[tuple[Move, float]] = [
            (each, length(each.suit) / 13 if each.suit else length(each.card.suit))
            for each in view.legal_moves
            if each.card
        ]

        def longest(suit: Suit) -> str:
            return f"none is longer than {suit.word}, where it holds {length(suit)}."

        if len(view.hand) == 1:
            why = "Its last card plays."
        elif not move.suit:
            why = f"Of the suits that play, {longest(Card(move.code).suit)}"
        elif length(move.suit):
            why = f"Only an eight plays. Of its suits, {longest(move.suit)}"
        else:
            why = "It holds only eights, so any suit will do."
        return Decision(move, why, scores)


def _playable(view: View) -> Hand:
    return Hand(dict.fromkeys(move.card for move in view.legal_moves if move.card))
