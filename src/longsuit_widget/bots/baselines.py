"""The fixed opponents that every strength figure is stated against.

Both draw or pass only when no card plays, and always play a drawn card that plays.
"""

from dataclasses import dataclass
from random import Random

from longsuit_widget.bots import heuristics
from longsuit_widget.bots.contract import Decision
from longsuit_widget.game import Hand, Move, Suit, View
from longsuit_widget.game.moves import MOVES


@dataclass(frozen=True)
class RandomCard:
    """Plays any card that plays, each as likely as the next, and names any suit."""

    def __call__(self, view: View, rng: Random) -> Decision:
        playable = _playable(view)
        if not playable:
            return _only_move(view)
        move = MOVES[heuristics.random_card(view.hand.mask, playable.mask, rng)]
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
        playable = _playable(view)
        if not playable:
            return _only_move(view)
        hand = view.hand.mask
        move = MOVES[heuristics.long_suit(hand, playable.mask, rng)]

        def length(suit: Suit) -> int:
            return heuristics.suit_length(hand, suit.number)

        # A plain card scores its suit's length, at least 1. An eight scores less than any.
        scores: list[tuple[Move, float]] = [
            (each, length(each.suit) / 13 if each.suit else length(each.card.suit))
            for each in view.legal_moves
            if each.card
        ]
        suit = move.suit or Hand(move.code)[0].suit
        longest = f"none is longer than {suit.word}, where it holds {length(suit)}."
        if len(view.hand) == 1:
            return Decision(move, "Its last card plays.", scores)
        if move.suit:
            return Decision(move, f"Only an eight plays. Of its suits, {longest}", scores)
        return Decision(move, f"Of the suits that play, {longest}", scores)


def _playable(view: View) -> Hand:
    return Hand(dict.fromkeys(move.card for move in view.legal_moves if move.card))


def _only_move(view: View) -> Decision:
    if not view.legal_moves:
        raise ValueError(f"Seat {view.seat} has no move: it is not its turn.")
    (move,) = view.legal_moves
    return Decision(move, "No card plays.", [(move, 1)])
