"""The searches as Python calls them, one decision at a time."""

from random import Random

import numpy as np
from numpy.random import Generator

from longsuit_widget.belief.arrays import Floats
from longsuit_widget.belief.knowledge import Knowledge
from longsuit_widget.belief.records import Records, as_records
from longsuit_widget.bots.heuristics import distinct_moves
from longsuit_widget.bots.search import flat, lookahead, tree
from longsuit_widget.compiled.cache import entry_point
from longsuit_widget.game.state import State


def workbench(sight: State, known: Knowledge, rng: Random) -> tuple[Records, Records, Generator]:
    """The sight and the knowledge, each with the spare records that the searches work in."""
    states, knowns = as_records(sight).repeat(4), as_records(known).repeat(2)
    return states, knowns, np.random.default_rng(rng.getrandbits(128))


@entry_point
def win_chances(states: Records, knowns: Records, deals: int, rng: Generator) -> Floats:
    return flat.win_chances(states, knowns[0], distinct_moves(states[0]), deals, rng)


@entry_point
def grow(
    nodes: Records,
    states: Records,
    knowns: Records,
    iterations: int,
    explore: float,
    rng: Generator,
) -> None:
    tree.grow(nodes, states, knowns[0], iterations, explore, rng)


@entry_point
def weigh_moves(
    tally: Floats,
    networks: Records,
    states: Records,
    knowns: Records,
    scored: Floats,
    deals: int,
    rng: Generator,
) -> None:
    moves = distinct_moves(states[0])
    lookahead.weigh_moves(tally, networks[0], states, knowns, moves, scored, deals, rng)
