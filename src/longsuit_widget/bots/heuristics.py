"""The two baselines' choices, over card masks, in the Python that Numba can compile."""

from typing import Protocol

from longsuit_widget.game.engine import must_name_suit, naming
from longsuit_widget.game.masks import EIGHTS, lowest_card, suit_mask, suit_of


class Chance(Protocol):
    """What `random.Random` and a NumPy generator have in common."""

    def random(self) -> float: ...


def random_card(hand: int, playable: int, rng: Chance) -> int:
    card = any_of(playable, rng)
    return naming(card, int(4 * rng.random())) if must_name_suit(hand, card) else card


def long_suit(hand: int, playable: int, rng: Chance) -> int:
    if playable & ~EIGHTS:
        return any_of(in_longest_suits(hand, playable & ~EIGHTS), rng)
    eight = any_of(playable, rng)
    if not must_name_suit(hand, eight):
        return eight
    # The four eights stand for the four suits here, so each longest suit is as likely.
    return naming(eight, suit_of(any_of(in_longest_suits(hand, EIGHTS), rng)))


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
