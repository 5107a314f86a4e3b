"""Whole games that fit a view: one at a time, or many at once."""

from collections import deque
from collections.abc import Sequence
from random import Random
from typing import Any, overload

import numpy as np

from longsuit_widget import compiled
from longsuit_widget.belief import dealing
from longsuit_widget.belief.knowledge import Knowledge
from longsuit_widget.belief.records import Records, as_record, as_records, as_state, packed
from longsuit_widget.belief.sampler import Sampler
from longsuit_widget.game import Game, View
from longsuit_widget.game.arguments import check_rng, true_or_false, whole_number
from longsuit_widget.game.view import check_view

MOST_SAMPLES = 1_000_000

# A search samples one view over and over, and may meet a few others in between.
_recent: deque[Sampler] = deque(maxlen=8)


def sample_game(view: View, rng: Random, *, uniform: bool = False) -> Game:
    """A game that this view could be of, with the hidden cards dealt as `beliefs` has them.

    With `uniform`, nothing is read into anybody's choices: every deal that the rules allow is as
    likely as the next.

    >>> view = Game(seed=7).view()
    >>> sample_game(view, Random(0)).view() == view
    True
    """
    sampler = _sampler_of(view, rng, uniform)
    return sampler.game(sampler.state(rng), rng.getrandbits(64))


def sample_games(view: View, rng: Random, count: int, *, uniform: bool = False) -> "Samples":
    """Many samples, which `play_out` finishes in one call. It runs compiled, and imports Numba."""
    sampler = _sampler_of(view, rng, uniform)
    count = whole_number("count", count, 1, MOST_SAMPLES)
    if view.legal_moves:
        states, known = as_records(sampler.sight).repeat(count), as_record(sampler.known)
        compiled.run(_deal, states, known, rng.getrandbits(32))
    else:  # whose turn it is can differ from one deal to the next
        states = packed([sampler.state(rng) for _ in range(count)])
    return Samples(sampler, states, rng.getrandbits(64))


def _deal(sights: Records, known: Knowledge, seed: int) -> None:
    # Compiled, `np.random` is Numba's own generator, one for each thread. Seeding it takes a
    # fraction of the time that making a `Generator` and handing it over does.
    rng: Any = np.random
    rng.seed(seed)
    dealer = dealing.dealer_for(sights[0], known, sights[0].turn)
    for index in range(len(sights)):
        dealing.deal(dealer, sights[index], rng)


class Samples(Sequence[Game]):
    """Games that fit one view, held as one array. Indexing makes a separate `Game` each time."""

    def __init__(self, sampler: Sampler, states: Records, seed: int) -> None:
        self._sampler, self.states, self._seed = sampler, states, seed

    @property
    def view(self) -> View:
        return self._sampler.view

    def __len__(self) -> int:
        return len(self.states)

    @overload
    def __getitem__(self, index: int) -> Game: ...
    @overload
    def __getitem__(self, index: slice) -> list[Game]: ...
    def __getitem__(self, index: int | slice) -> Game | list[Game]:
        places = range(len(self))
        if isinstance(index, slice):
            return [self[place] for place in places[index]]
        return self._sampler.game(as_state(self.states[index]), self._seed + places[index])

    def __repr__(self) -> str:
        return f"<{len(self):,} sampled games that fit {self.view}>"


def _sampler_of(view: View, rng: Random, uniform: bool) -> Sampler:
    check_view(view)
    check_rng(rng)
    uniform = true_or_false("uniform", uniform)
    for sampler in reversed(_recent.copy()):  # another thread may add one meanwhile
        if sampler.uniform == uniform and (sampler.view is view or sampler.view == view):
            return sampler
    _recent.append(sampler := Sampler(view, uniform))
    return sampler
