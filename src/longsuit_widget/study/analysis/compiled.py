"""The trials, compiled. Importing this imports Numba."""

from numpy.random import Generator

from longsuit_widget.bots.arrays import Floats
from longsuit_widget.bots.compiled import entry_point, register
from longsuit_widget.bots.knowledge import Integers
from longsuit_widget.bots.records import Records
from longsuit_widget.study.analysis import open_hands, trials, value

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
