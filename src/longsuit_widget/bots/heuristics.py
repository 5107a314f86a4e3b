"""Rules of thumb, in the Python that Numba can compile. They read only the mover's own hand."""

from longsuit_widget.game import engine
from longsuit_widget.game.engine import Chance, must_name_suit, naming
from longsuit_widget.game.masks import EIGHTS, lowest_card, suit_mask, suit_of
from longsuit_widget.game.state import State

FORGETS_TO_CHOOSE = 0.6
# `distinct_moves` gives no more: 12 of a suit, 3 of a rank, an eight naming 4 suits, and a draw.
MOST_MOVES = 20


def random_card(sight: State, rng: Chance) -> int:
    hand, playable = sight.hands[sight.turn], engine.playable(sight)
    if not playable:
        return without_a_card(sight)
    card = any_of(playable, rng)
    return naming(card, int(4 * rng.random())) if must_name_suit(hand, card) else card


def long_suit(sight: State, rng: Chance) -> int:
    hand, playable = sight.hands[sight.turn], engine.playable(sight)
    if not playable:
        return without_a_card(sight)
    if playable & ~EIGHTS:
        return any_of(in_longest_suits(hand, playable & ~EIGHTS), rng)
    eight = any_of(playable, rng)
    if not must_name_suit(hand, eight):
        return eight
    # The four eights stand for the four suits here, so each longest suit is as likely.
    return naming(eight, suit_of(any_of(in_longest_suits(hand, EIGHTS), rng)))


def beginner(sight: State, rng: Chance) -> int:
    """Plays whatever fits. It names a suit that it holds, unless it leaves the eight's own."""
    hand, playable = sight.hands[sight.turn], engine.playable(sight)
    if not playable:
        return without_a_card(sight)
    card = any_of(playable, rng)
    if not must_name_suit(hand, card):
        return card
    named_for = card if rng.random() < FORGETS_TO_CHOOSE else any_of(hand ^ 1 << card, rng)
    return naming(card, suit_of(named_for))


def without_a_card(sight: State) -> int:
    return engine.DRAW if engine.can_draw(sight) else engine.PASS


def wins_at_once(sight: State, target: int) -> bool:
    """In a match it is not so simple: going out can end the match with a rival ahead."""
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


def suit_length(hand: int, suit: int) -> int:
    return (hand & ~EIGHTS & suit_mask(suit)).bit_count()


def in_longest_suits(hand: int, cards: int) -> int:
    """Those of the cards whose suit is longest in the hand."""
    longest, best = -1, 0
    for suit in range(4):
        of_suit = cards & suit_mask(suit)
        length = suit_length(hand, suit)
        if of_suit and length > longest:
            longest, best = length, of_suit
        elif length == longest:
            best |= of_suit
    return best


def any_of(cards: int, rng: Chance) -> int:
    for _ in range(int(cards.bit_count() * rng.random())):
        cards &= cards - 1
    return lowest_card(cards)
