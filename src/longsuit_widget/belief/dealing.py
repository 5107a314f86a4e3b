"""Dealing the hidden cards as the knowledge has them, in the Python that Numba can compile.

A deal is as likely as the product of its cards' weights, each in its slot. The hidden cards are
shuffled together, and then stirred by swaps that favour the likelier deals. Each deal starts from
a fresh shuffle, so it depends on the generator and on nothing else.
"""

from bisect import bisect
from operator import indexOf
from typing import NamedTuple

import numpy as np

from longsuit_widget.belief.arrays import blend, fill, listed, running_totals, weigh
from longsuit_widget.belief.inference import hidden_from
from longsuit_widget.belief.knowledge import Knowledge
from longsuit_widget.game.engine import Chance, shuffle_into_stock, take_from_stock
from longsuit_widget.game.masks import DECK
from longsuit_widget.game.state import State

FEWEST_STIRS = 3
SLOTS_PER_STIR = 3  # the more slots compete for the cards, the more swaps are refused
MOST_STIRS = 10_000  # for a made-up view that no deal fits
IMPOSSIBLE = 1e-30  # not 0, so that a deal that breaks the rules can still find its way out


class Dealer(NamedTuple):
    """What all the deals of one sight share.

    A *place* is a spot in the stock or, above those, a slot in another seat's hand.
    """

    hidden: int
    owners: list[int]  # the seat of each slot
    weights: list[list[float]]  # by place and card
    offers: list[list[float]]  # by slot: its weights, added up card by card
    stirs: int


def dealer_for(sight: State, known: Knowledge, seat: int) -> Dealer:
    hidden, place, owners = hidden_from(sight, seat), sight.stock_size, []
    weights, any_hidden = np.zeros((hidden.bit_count(), 52)), np.empty(52)
    fill(any_hidden, hidden)
    for spot in range(sight.stock_size):
        fill(weights[spot], known.drawable)
    for other in range(sight.players):
        for slot in range(known.sizes[other] * (other != seat)):
            blend(weights[place], known.slots[other, slot], 1.0)
            owners.append(other)
            place += 1
    weigh(weights, DECK & ~hidden, 0.0, 0.0)
    for place in range(len(weights)):
        blend(weights[place], any_hidden, IMPOSSIBLE)
    stirs = FEWEST_STIRS + len(owners) // SLOTS_PER_STIR
    offers = running_totals(weights[sight.stock_size :])
    return Dealer(hidden, owners, listed(weights), listed(offers), stirs)


def deal(dealer: Dealer, state: State, rng: Chance) -> None:
    """Fill in the hidden cards of the sight, or replace those of an earlier deal."""
    state.stock_size = 0
    shuffle_into_stock(state, dealer.hidden, rng)
    for _ in range(MOST_STIRS):
        if is_allowed(dealer, state.stock):  # no later swap undoes that
            break
        stir(dealer, state.stock, 1, rng)
    stir(dealer, state.stock, dealer.stirs, rng)
    for seat in dealer.owners:
        state.hands[seat] = 0
    for slot in range(len(dealer.owners) - 1, -1, -1):
        state.hands[dealer.owners[slot]] |= 1 << take_from_stock(state)


def newest_first(dealer: Dealer, state: State, seat: int) -> list[int]:
    """The cards that the last deal gave the seat, as masks. They still lie above the stock."""
    dealt = state.stock[state.stock_size :]
    return [1 << dealt[slot] for slot, owner in enumerate(dealer.owners) if owner == seat][::-1]


def is_allowed(dealer: Dealer, cards: list[int]) -> bool:
    for place in range(len(dealer.weights)):
        if dealer.weights[place][cards[place]] == IMPOSSIBLE:
            return False
    return True


def stir(dealer: Dealer, cards: list[int], times: int, rng: Chance) -> None:
    """Each slot asks for a card by its own weights, and offers the holder its card in return.

    The holder agrees by how well that card suits it (Metropolis–Hastings).
    """
    weights, offers = dealer.weights, dealer.offers
    first = len(weights) - len(offers)
    for _ in range(times):
        for slot in range(len(offers)):
            here = first + slot
            mine, wanted = cards[here], bisect(offers[slot], offers[slot][51] * rng.random())
            there = indexOf(cards, wanted)
            agrees = weights[there][mine] > weights[there][wanted] * rng.random()
            if agrees or weights[here][mine] == IMPOSSIBLE:
                cards[here], cards[there] = wanted, mine
