"""From knowledge to chances and to whole deals, in the Python that Numba can compile.

A *sight* is a `State` with the hidden cards taken out: the other hands are empty, and the stock
has only its size. A compiled bot that thinks gets a sight and the `Knowledge`, and nothing else.
"""

import numpy as np

from longsuit_widget.belief.arrays import Floats, fill, rebalance, shares
from longsuit_widget.belief.knowledge import Integers, Knowledge, held
from longsuit_widget.game.engine import Chance, shuffle_into_stock
from longsuit_widget.game.masks import DECK, lowest_card
from longsuit_widget.game.state import MOST_PLAYERS, State

STOCK = MOST_PLAYERS  # its row in a table of chances
SWAPS_PER_SLOT = 6
MOST_STIRS = 10_000
IMPOSSIBLE = 1e-30  # not 0, so that a deal that breaks the rules can still find its way out


def hidden_from(sight: State, seat: int) -> int:
    return DECK & ~(sight.hands[seat] | sight.under | 1 << sight.top)


def chances_of(sight: State, known: Knowledge, seat: int, rounds: int) -> Floats:
    """For each other seat and for the stock, the chance that each card is there.

    Every slot holds one card, and every hidden card is in one place. Scaling the weights to meet
    the first demand, then the second, and so on in turn (Sinkhorn's method) comes to meet both.
    """
    chances = np.zeros((STOCK + 1, 52))
    stock, scale = np.empty((1, 52)), np.empty(52)
    fill(stock[0], known.drawable)
    fill(scale, hidden_from(sight, seat))
    for _ in range(rounds):
        for other in range(sight.players):
            if other != seat:
                shares(held(known, other), scale, 1.0, chances[other])
        if sight.stock_size:
            shares(stock, scale, float(sight.stock_size), chances[STOCK])
        rebalance(chances, scale)
    return chances


def lay_out_hidden(sight: State, known: Knowledge, seat: int, rng: Chance) -> Integers:
    """The hidden cards in some likely order: the other seats' slots in turn, then the stock."""
    hidden = hidden_from(sight, seat)
    order = np.empty(hidden.bit_count(), np.int64)
    for place in range(len(order)):
        order[place] = lowest_card(hidden)
        hidden &= hidden - 1
    for _ in range(20):
        stir(order, sight, known, seat, rng)
    return order


def sample_deal(order: Integers, sight: State, known: Knowledge, seat: int, rng: Chance) -> None:
    """Fill in the sight's hidden cards with the next likely deal. `order` carries on from here."""
    # One is nearly always enough. The bound is for a made-up view that no deal fits.
    for _ in range(MOST_STIRS):
        if stir(order, sight, known, seat, rng):
            break
    place = 0
    for other in range(sight.players):
        if other != seat:
            sight.hands[other] = 0
            for _ in range(known.sizes[other]):
                sight.hands[other] |= 1 << int(order[place])
                place += 1
    stock, sight.stock_size = 0, 0
    for card in order[place:]:
        stock |= 1 << int(card)
    shuffle_into_stock(sight, stock, rng)


def stir(order: Integers, sight: State, known: Knowledge, seat: int, rng: Chance) -> bool:
    """Offer swaps of two cards, and take each by how much likelier it makes the deal (Metropolis).

    Says whether the rules allow the deal that this leaves.
    """
    for _ in range(SWAPS_PER_SLOT):
        for here in range(len(order) - sight.stock_size):
            there = int(len(order) * rng.random())
            mine, theirs = order[here], order[there]
            now = weight(known, seat, here, mine) * weight(known, seat, there, theirs)
            swapped = weight(known, seat, here, theirs) * weight(known, seat, there, mine)
            if swapped > now * rng.random():
                order[here], order[there] = theirs, mine
    allowed = True
    for place in range(len(order)):
        allowed &= weight(known, seat, place, order[place]) > IMPOSSIBLE
    return allowed


def weight(known: Knowledge, seat: int, place: int, card: int) -> float:
    """How well the card fits this place in an order."""
    for other in range(MOST_PLAYERS):
        if other != seat:
            if place < known.sizes[other]:
                return max(float(known.slots[other, place, card]), IMPOSSIBLE)
            place -= known.sizes[other]
    return 1.0 if known.drawable >> card & 1 else IMPOSSIBLE
