"""Many deals and many play-outs in one compiled call. Importing this imports Numba."""

from collections.abc import Iterable
from random import Random
from typing import Any

import numpy as np

from longsuit_widget.belief import dealing
from longsuit_widget.belief.arrays import Floats
from longsuit_widget.belief.knowledge import Knowledge
from longsuit_widget.belief.records import STATE, Records, as_records
from longsuit_widget.bots.search import flat
from longsuit_widget.compiled import entry_point
from longsuit_widget.game import Move, engine
from longsuit_widget.game.state import State, values_of

_NO_MOVE = -1
_PORTION = 100_000  # play-outs in a call: Python cannot be interrupted until one returns


def packed(states: Iterable[State]) -> Records:
    return np.array(list(map(values_of, states)), STATE)


def sampled(sight: State, known: Knowledge, count: int, rng: Random) -> Records:
    states = np.empty(count, STATE)
    _deal(states, packed([sight]), as_records(known), rng.getrandbits(32))
    return states


def mean_shares(states: Records, after: Move | None, times: int, rng: Random) -> tuple[float, ...]:
    move, total = _NO_MOVE if after is None else after.number, len(states) * times
    shares, trial = np.zeros(states["players"][0]), np.empty(1, STATE)
    for start in range(0, total, _PORTION):
        stop = min(start + _PORTION, total)
        _play_out(shares, states, trial, move, start, stop, rng.getrandbits(32))
    return tuple((shares / total).tolist())


# Compiled, `np.random` is Numba's own generator, one for each thread, and not NumPy's. Seeding it
# takes a fraction of the time that making a `Generator` and handing it over does.


@entry_point
def _deal(states: Records, sights: Records, knowns: Records, seed: int) -> None:
    rng: Any = np.random
    rng.seed(seed)
    seat = sights[0].turn
    dealer = dealing.dealer_for(sights[0], knowns[0], seat)
    for index in range(len(states)):
        states[index] = sights[0]
        dealing.deal(dealer, states[index], rng)


@entry_point
def _play_out(
    shares: Floats, states: Records, trial: Records, move: int, start: int, stop: int, seed: int
) -> None:
    rng: Any = np.random
    rng.seed(seed)
    for index in range(start, stop):
        trial[0] = states[index % len(states)]
        if move != _NO_MOVE:
            engine.apply(trial[0], move, rng)
        flat.play_out(trial[0], rng)
        for seat in range(len(shares)):
            shares[seat] += engine.share_of_win(trial[0], seat)
