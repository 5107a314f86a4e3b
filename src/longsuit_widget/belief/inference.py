"""From knowledge to chances, in the Python that Numba can compile.

A *sight* is a `State` with the hidden cards taken out: the other hands are empty, and the stock
has only its size. A compiled bot that thinks gets a sight and the `Knowledge`, and nothing else.
"""

import numpy as np

from longsuit_widget.belief.arrays import Floats, fill, rebalance, shares
from longsuit_widget.belief.knowledge import Knowledge, held
from longsuit_widget.game.masks import CARDS
from longsuit_widget.game.rules import MOST_PLAYERS
from longsuit_widget.game.state import State

STOCK = MOST_PLAYERS  # its row in a table of chances


def conceal(copy: State) -> None:
    """Turn a copy of the state into the sight of the seat whose turn it is."""
    for seat in range(MOST_PLAYERS):
        if seat != copy.turn:
            copy.hands[seat] = 0
    for place in range(CARDS):
        copy.stock[place] = 0


def hidden_from(sight: State, seat: int) -> int:
    return sight.deck & ~(sight.hands[seat] | sight.under | 1 << sight.top)


def chances_of(sight: State, known: Knowledge, seat: int, rounds: int) -> Floats:
    """For each other seat and for the stock, the chance that each card is there."""
    return balance(sight, known, seat, rounds)[0]


def balance(sight: State, known: Knowledge, seat: int, rounds: int) -> tuple[Floats, Floats]:
    """The chances, and the scale for each card's weights that leads to them.

    Every slot holds one card, and every hidden card is in one place. Scaling the weights to meet
    the first demand, then the second, and so on in turn (Sinkhorn's method) comes to meet both.
    """
    chances = np.zeros((STOCK + 1, CARDS))
    stock, scale = np.empty((1, CARDS)), np.empty(CARDS)
    fill(stock[0], known.drawable)
    fill(scale, hidden_from(sight, seat))
    for _ in range(rounds):
        for other in range(sight.players):
            if other != seat:
                shares(held(known, other), scale, 1.0, chances[other])
        if sight.stock_size:
            shares(stock, scale, float(sight.stock_size), chances[STOCK])
        rebalance(chances, scale)
    return chances, scale
