"""Where a round's luck comes from. One seed feeds a separate stream for each purpose."""

import secrets
from collections.abc import Sequence
from typing import Literal

import numpy as np

from longsuit_widget.game.arguments import whole_number

_SEED_BITS = 128
_PURPOSES = ("deal", "reshuffle", "dealer", "next round")
Purpose = Literal["deal", "reshuffle", "dealer", "next round"]


def seed_or_entropy(seed: int | None) -> int:
    if seed is None:
        return secrets.randbits(_SEED_BITS)
    return whole_number("seed", seed, 0, 2**_SEED_BITS - 1)


def stream(seed: int, purpose: Purpose, index: int = 0) -> np.random.Generator:
    key = (_PURPOSES.index(purpose), index)
    return np.random.default_rng(np.random.SeedSequence(seed, spawn_key=key))


def next_round_seed(seed: int) -> int:
    """It does not depend on the play, so one seed gives every pair of bots the same deals."""
    return int.from_bytes(stream(seed, "next round").bytes(_SEED_BITS // 8))


class Reshuffles:
    """Orders each new stock of a round and remembers it, so that a record need not trust a seed."""

    def __init__(self, seed: int, recorded: Sequence[list[int]] = ()) -> None:
        self._seed = seed
        self._recorded = recorded
        self.made: list[list[int]] = []

    @property
    def known(self) -> list[list[int]]:
        """Those made, then those of the record that are still to come."""
        return [*self.made, *self._recorded[len(self.made) :]]

    def permutation(self, cards: list[int], /) -> list[int]:
        index = len(self.made)
        # A replay that has left its record reaches the reshuffle with other cards.
        if index < len(self._recorded) and sorted(self._recorded[index]) == sorted(cards):
            order = self._recorded[index]
        else:
            order = stream(self._seed, "reshuffle", index).permutation(cards).tolist()
        self.made.append(order)
        return order
