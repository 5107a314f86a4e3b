"""Where a round's luck comes from. One seed feeds a separate stream for each purpose."""

import secrets
from collections.abc import Sequence
from random import Random
from typing import Literal

from longsuit_widget.game.arguments import whole_number
from longsuit_widget.game.masks import CARDS

_SEED_BITS = 128
Purpose = Literal["deal", "reshuffle", "dealer", "next round", "next game"]


def seed_or_entropy(seed: int | None) -> int:
    if seed is None:
        return secrets.randbits(_SEED_BITS)
    return whole_number("seed", seed, 0, 2**_SEED_BITS - 1)


def stream(seed: int, purpose: Purpose, index: int = 0) -> Random:
    """Python hashes the text, and promises the same `random()` from it in every version."""
    return Random(f"{purpose} {index} {seed}")


def next_round_seed(seed: int) -> int:
    """It does not depend on the play, so one seed gives every pair of bots the same deals."""
    return stream(seed, "next round").getrandbits(_SEED_BITS)


class Reshuffles:
    """The luck of a round's reshuffles. It repeats recorded ones, so a record needs no seed.

    An order lists the stock as the engine stacks it, next card last.
    """

    def __init__(self, seed: int, recorded: Sequence[list[int]] = ()) -> None:
        self._seed = seed
        self._recorded = recorded
        self._numbers: list[float] = []
        self.made: list[list[int]] = []

    def copy(self) -> "Reshuffles":
        reshuffles = Reshuffles(self._seed, self._recorded)
        reshuffles.made = self.made.copy()
        return reshuffles

    @property
    def known(self) -> list[list[int]]:
        """Those made, then those of the record that are still to come."""
        return [*self.made, *self._recorded[len(self.made) :]]

    def random(self) -> float:
        if not self._numbers:
            index = len(self.made)
            recorded = _luck_behind(self._recorded[index]) if index < len(self._recorded) else []
            fresh = stream(self._seed, "reshuffle", index)
            # A replay that has left its record may reshuffle more cards than the record did.
            more = [fresh.random() for _ in range(CARDS)][len(recorded) :]
            self._numbers = [*recorded, *more][::-1]
        return self._numbers.pop()

    def finish(self, stack: list[int]) -> list[int]:
        """Note the order that a reshuffle has just left at the bottom of the engine's stack."""
        self.made.append(stack[: CARDS - len(self._numbers)])
        self._numbers = []
        return self.made[-1]


def _luck_behind(order: list[int]) -> list[float]:
    """Run `engine.shuffle_into_stock` backwards: the random numbers that lead to this order."""
    stock, numbers = list(order), []
    while stock:
        place = stock.index(max(stock))
        numbers.append((place + 0.5) / len(stock))
        stock[place] = stock[-1]
        stock.pop()
    return numbers[::-1]
