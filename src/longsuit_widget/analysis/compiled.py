"""The trials, compiled. Importing this imports Numba."""

from numpy.random import Generator

from longsuit_widget.analysis import open_hands, trials, value
from longsuit_widget.belief.arrays import Floats
from longsuit_widget.belief.knowledge import Integers
from longsuit_widget.belief.records import Records
from longsuit_widget.compiled import entry_point, register

register(open_hands, value, trials)


@entry_point
def try_moves(
    outlooks: Floats,
    champions: Records,
    values: Records,
    states: Records,
    knowns: Records,
    moves: Integers,
    first: int,
    depth: int,
    hands_known: bool,
    rng: Generator,
) -> None:
    trials.try_moves(
        outlooks, champions[0], values[0], states, knowns, moves, first, depth, hands_known, rng
    )
