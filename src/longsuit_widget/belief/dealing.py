"""Dealing the hidden cards as the knowledge has them, in the Python that Numba can compile.

A deal should be as likely as the product of its cards' weights, each in its slot. So each slot in
turn takes one of the cards that are left, favouring those that suit it better than they suit the
places still to be filled. That is nearly right, and some swaps then make it more so. A deal
depends on the generator, and not on the deal before.
"""

from bisect import bisect
from typing import NamedTuple

import numpy as np

from longsuit_widget.belief.arrays import blend, fill, listed, running_odds
from longsuit_widget.belief.inference import STOCK, balance, hidden_from
from longsuit_widget.belief.knowledge import ONES, Knowledge
from longsuit_widget.game.engine import Chance, shuffle_into_stock
from longsuit_widget.game.masks import CARDS, lowest_card
from longsuit_widget.game.state import State

ROUNDS = 4  # of balancing; more bring the deals no nearer the truth
STIRS = 6  # when every hidden card is in a hand. With a deep stock, slots hardly compete
MOST_STIRS = 10_000  # for a made-up view that no deal fits
IMPOSSIBLE = 1e-30  # not 0, so that a deal that breaks the rules can still find its way out


class Dealer(NamedTuple):
    """What all the deals of one sight share."""

    hidden: int
    owners: list[int]  # the seat of each hidden slot, oldest first
    weights: list[list[float]]  # by slot and card, with the stock's as a last row
    odds: list[list[float]]  # by slot, added up card by card


def dealer_for(sight: State, known: Knowledge, seat: int) -> Dealer:
    """Make ready to deal the cards that this seat cannot see."""
    hidden = hidden_from(sight, seat)
    owners: list[int] = []
    weights = np.zeros((hidden.bit_count() - sight.stock_size + 1, CARDS))
    for other in range(sight.players):
        for slot in range(0 if other == seat else known.sizes[other]):
            blend(weights[len(owners)], known.slots[other, slot], 1.0)
            owners.append(other)
    fill(weights[-1], known.drawable)
    for row in range(len(weights)):
        blend(weights[row], ONES, IMPOSSIBLE)
    chances, scale = balance(sight, known, seat, ROUNDS)
    odds = running_odds(weights[:-1], scale, chances[STOCK])
    return Dealer(hidden, owners, listed(weights), listed(odds))


def deal(dealer: Dealer, state: State, rng: Chance) -> None:
    """Fill in the hidden cards of the sight, or replace those of an earlier deal."""
    left, owners, _, odds = dealer
    # While they are dealt, the slots' cards lie in order above the stock.
    cards, first = state.stock, state.stock_size
    for slot in range(len(owners)):
        card = cards[first + slot] = pick(odds[slot], left, rng)
        left ^= 1 << card
    state.stock_size = 0
    shuffle_into_stock(state, left, rng)

    for _ in range(MOST_STIRS):
        if is_allowed(dealer, cards, first):  # no later swap undoes that
            break
        stir(dealer, cards, first, rng)
    for _ in range(STIRS * len(owners) // max(first + len(owners), 1)):
        stir(dealer, cards, first, rng)

    for seat in owners:
        state.hands[seat] = 0
    for slot in range(len(owners)):
        state.hands[owners[slot]] |= 1 << cards[first + slot]


def newest_first(dealer: Dealer, state: State, seat: int) -> list[int]:
    """The cards that the last deal gave the seat, as masks."""
    dealt = state.stock[state.stock_size :]
    return [1 << dealt[slot] for slot, owner in enumerate(dealer.owners) if owner == seat][::-1]


def pick(odds: list[float], left: int, rng: Chance) -> int:
    """One of the cards that are left, by its odds."""
    for _ in range(4):  # usually quicker: try any card, and see whether it is left
        card = bisect(odds, odds[CARDS - 1] * rng.random())
        if left >> card & 1:
            return card
    total, cards = 0.0, left
    while cards:
        total += odds_of(odds, lowest_card(cards))
        cards &= cards - 1
    total *= rng.random()
    while True:
        card = lowest_card(left)
        left &= left - 1
        total -= odds_of(odds, card)
        if total < 0 or not left:
            return card


def odds_of(odds: list[float], card: int) -> float:
    return odds[card] - odds[card - 1] if card else odds[0]


def is_allowed(dealer: Dealer, cards: list[int], first: int) -> bool:
    weights, stock = dealer.weights, dealer.weights[-1]
    allowed = True
    for place in range(first):
        allowed &= stock[cards[place]] > IMPOSSIBLE
    for slot in range(len(dealer.owners)):
        allowed &= weights[slot][cards[first + slot]] > IMPOSSIBLE
    return allowed


def stir(dealer: Dealer, cards: list[int], first: int, rng: Chance) -> None:
    """Offer each slot a swap, and take it by how much likelier it makes the deal (Metropolis)."""
    weights, places = dealer.weights, first + len(dealer.owners)
    for here in range(first, places):
        there = int(places * rng.random())
        mine, theirs = cards[here], cards[there]
        ours, other = weights[here - first], weights[there - first if there >= first else -1]
        if ours[theirs] * other[mine] > ours[mine] * other[theirs] * rng.random():
            cards[here], cards[there] = theirs, mine
