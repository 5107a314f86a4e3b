"""The few array operations that beliefs and the network need.

Plain Python runs them as NumPy. `compiled.kernels` gives Numba a loop for each, which compiles
several times faster than array expressions and needs no BLAS.
"""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from longsuit_widget.game.masks import CARDS

Floats = NDArray[np.floating[Any]]

BITS = 1 << np.arange(CARDS, dtype=np.int64)
# The limits of `temper`, which keep what is possible well clear of 0.
FAINTEST = 1e-4
MOST_LIFT = 6.0


def fill(row: Floats, cards: int) -> None:
    """1 for each of the cards, and 0 for the rest."""
    row[:] = _by_card(cards, 1.0, 0.0)


def weigh(rows: Floats, cards: int, factor: float, floor: float) -> None:
    """Multiply the cards' columns by the factor, but take none below the floor."""
    factors = _by_card(cards, factor, 1.0)
    if floor:
        np.maximum(rows * factors, np.minimum(rows, floor), out=rows)
    else:
        rows *= factors


@lru_cache(2000)  # the same few sets come up at every event of a history
def _by_card(cards: int, inside: float, outside: float) -> Floats:
    return np.where(cards & BITS, inside, outside)


def mark(row: Floats, cards: int) -> None:
    """Add 1 for each of the cards."""
    row += _by_card(cards, 1.0, 0.0)


def fade(rows: Floats, factor: float) -> None:
    rows *= factor


def log_into(row: Floats, values: Floats, offset: float) -> None:
    row[:] = np.log(values + offset)


def temper(rows: Floats, trust: Floats, lift: Floats) -> None:
    """By column, raise the weights to a power from 0 to 2 and scale them. A 0 stays 0."""
    powers = (1 + np.tanh(trust)) * np.log(np.maximum(rows, FAINTEST))
    rows[:] = np.exp(powers + MOST_LIFT * np.tanh(lift / MOST_LIFT)) * (rows > 0)


def blend(row: Floats, other: Floats, share: float) -> None:
    """Replace this share of the row by the other."""
    row *= 1 - share
    row += share * other


def times(rows: Floats, vector: Floats) -> Floats:
    """Each row's dot product with the vector."""
    return rows @ vector


def affine(vector: Floats, weights: Floats, offset: Floats) -> Floats:
    return vector @ weights + offset


def layer(vector: Floats, weights: Floats, offset: Floats) -> Floats:
    """One layer of the network: `affine`, with negative results cut to 0 (ReLU)."""
    return np.maximum(vector @ weights + offset, 0)


def by_card(rows: Floats, weights: Floats, offset: Floats, least: float) -> Floats:
    """`affine` for each column, with lower results raised to `least`."""
    return np.maximum(weights.T @ rows + offset[:, None], least)


def shares(rows: Floats, scale: Floats, total: float, out: Floats) -> None:
    """Scale the columns, make each row add up to `total`, and add the rows up into `out`."""
    out[:] = (total / (rows @ scale)) @ rows * scale


def rebalance(rows: Floats, scale: Floats) -> None:
    """Make each column add up to 1, and apply the same correction to its scale."""
    correction = 1 / np.maximum(rows.sum(axis=0), 1e-100)
    rows *= correction
    scale *= correction


def running_odds(rows: Floats, scale: Floats, rest: Floats) -> Floats:
    """Each row's shares, divided by those of the later rows and `rest`, as running totals."""
    own = rows * scale / (rows @ scale)[:, None]
    later = own[::-1].cumsum(axis=0)[::-1] - own + rest
    totals: Floats = (own / (later + 1e-6)).cumsum(axis=1)
    return totals


def listed(rows: Floats) -> Any:
    """The same rows, in the form that is quickest to read one number at a time."""
    return rows.tolist()


def write(vector: Floats, start: int, values: tuple[float, ...] | Floats) -> int:
    """Put the values in from `start`, and say where the next ones go."""
    vector[start : start + len(values)] = values
    return start + len(values)
