"""Dealing the hidden cards as the beliefs have them, each deal independent of the last.

The compiled searches walk from one deal to the next (`bots.inference`). Here every deal starts
from a fresh shuffle, so that it depends on the caller's generator and on nothing else.
"""

from bisect import bisect
from random import Random

import numpy as np

from longsuit_widget.belief.elimination import eliminate
from longsuit_widget.belief.inference import IMPOSSIBLE, MOST_STIRS, hidden_from
from longsuit_widget.belief.knowledge import Knowledge, held
from longsuit_widget.game.masks import cards_in
from longsuit_widget.game.state import State

FEWEST_STIRS = 3
SLOTS_PER_STIR = 3  # the more slots compete for the cards, the more swaps are refused


class Dealer:
    """A *place* is a slot in another seat's hand or a spot in the stock. Slots come first."""

    def __init__(self, sight: State, known: Knowledge, seat: int) -> None:
        self._cards = cards_in(hidden_from(sight, seat))
        weights = self._weights_of_places(sight, known, seat)
        self._tight = not weights.all()
        if self._tight:
            eliminate(sight, known, seat)
            weights = self._weights_of_places(sight, known, seat)
        slots = weights[: len(weights) - sight.stock_size]
        running = slots.cumsum(axis=1)
        self._offers: list[list[float]] = (running / running[:, -1:]).tolist()
        self._weights: list[list[float]] = np.maximum(weights, IMPOSSIBLE).tolist()
        even = (weights == weights[:, :1]).all()
        self._stirs = 0 if even else FEWEST_STIRS + len(slots) // SLOTS_PER_STIR

    def _weights_of_places(self, sight: State, known: Knowledge, seat: int) -> np.ndarray:
        """A row for each place, and a column for each hidden card."""
        slots = [held(known, other) for other in range(sight.players) if other != seat]
        stock = np.tile(known.drawable >> np.arange(52) & 1, (sight.stock_size, 1))
        return np.concatenate([*slots, stock])[:, self._cards]

    def deal(self, rng: Random) -> list[int]:
        """The card in each place."""
        random = rng.random
        luck = [random() for _ in self._cards]
        order = sorted(range(len(luck)), key=luck.__getitem__)  # quicker than `rng.shuffle`
        if self._tight:
            self._mend(order, rng)
        for _ in range(self._stirs):
            self._stir(order, rng)
        cards = self._cards
        return [cards[card] for card in order]

    def _mend(self, order: list[int], rng: Random) -> None:
        """Stir until the rules allow the deal. No later swap undoes that."""
        for _ in range(MOST_STIRS):
            if IMPOSSIBLE not in map(list.__getitem__, self._weights, order):
                return
            self._stir(order, rng)
        raise ValueError("No deal that fits this view could be found.")

    def _stir(self, order: list[int], rng: Random) -> None:
        """Each slot asks for a card by its own weights, and offers the holder its card in return.

        The holder agrees by how well that card suits it (Metropolis–Hastings).
        """
        random, weights = rng.random, self._weights
        for here, offers in enumerate(self._offers):
            mine, wanted = order[here], bisect(offers, random())
            there = order.index(wanted)
            holder = weights[there]
            if holder[mine] > holder[wanted] * random() or weights[here][mine] == IMPOSSIBLE:
                order[here], order[there] = wanted, mine
