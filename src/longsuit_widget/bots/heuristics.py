"""Small steps that policies share, in the Python that Numba can compile."""

from longsuit_widget.belief.arrays import Floats
from longsuit_widget.game import engine
from longsuit_widget.game.engine import Chance
from longsuit_widget.game.masks import EIGHTS, lowest_card, suit_mask
from longsuit_widget.game.state import State

# `distinct_moves` gives no more: 12 of a suit, 3 of a rank, an eight naming 4 suits, and a draw.
MOST_MOVES = 20


def without_a_card(sight: State) -> int:
    return engine.DRAW if engine.can_draw(sight) else engine.PASS


def wins_at_once(sight: State, target: int) -> bool:
    """Whether its last card plays and wins. In a match, going out can leave a rival ahead."""
    return not target and sight.hands[sight.turn].bit_count() == 1 and engine.playable(sight) != 0


def distinct_moves(sight: State) -> list[int]:
    """The legal moves, with only one eight: which of several is played hardly matters."""
    eights = engine.playable(sight) & EIGHTS
    spare = eights & (eights - 1)
    moves = []
    for move in engine.legal_moves(sight):
        if move >= engine.DRAW or not spare >> engine.card_played(move) & 1:
            moves.append(move)
    return moves


def choices(sight: State, target: int) -> list[int]:
    """The moves worth weighing. If there is only one, a policy makes it without thinking."""
    moves = distinct_moves(sight)
    while len(moves) > 1 and wins_at_once(sight, target):
        moves.pop()
    return moves


def best_of(scored: Floats) -> int:
    """The place of the highest score, or of the first of several."""
    best = 0
    for index in range(len(scored)):
        if scored[index] > scored[best]:
            best = index
    return best


def suit_length(hand: int, suit: int) -> int:
    return (hand & ~EIGHTS & suit_mask(suit)).bit_count()


def in_longest_suits(hand: int, cards: int) -> int:
    """Those of the cards whose suit is longest in the hand."""
    longest, best = -1, 0
    for suit in range(4):
        of_suit = cards & suit_mask(suit)
        length = suit_length(hand, suit) if of_suit else 0
        if of_suit and length > longest:
            longest, best = length, of_suit
        elif length == longest:
            best |= of_suit
    return best


def any_of(cards: int, rng: Chance) -> int:
    for _ in range(int(cards.bit_count() * rng.random())):
        cards &= cards - 1
    return lowest_card(cards)
