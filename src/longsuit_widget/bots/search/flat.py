"""Monte Carlo: try each move on many likely deals, and play each out by rule of thumb."""

import numpy as np
from numpy.random import Generator

from longsuit_widget.bots import heuristics, inference
from longsuit_widget.bots.arrays import Floats
from longsuit_widget.bots.knowledge import Knowledge
from longsuit_widget.bots.outcome import worth
from longsuit_widget.bots.records import Records
from longsuit_widget.game import engine
from longsuit_widget.game.state import OVER, State


def win_chances(
    states: Records, known: Knowledge, moves: list[int], deals: int, rng: Generator
) -> Floats:
    seat = states[0].turn
    states[1] = states[0]
    order = inference.lay_out_hidden(states[0], known, seat, rng)
    chances = np.zeros(len(moves))
    for _ in range(deals):
        inference.sample_deal(order, states[1], known, seat, rng)
        # Every move meets the same deal, so luck cancels out of the differences between them.
        for index in range(len(moves)):
            states[2] = states[1]
            engine.apply(states[2], moves[index], rng)
            play_out(states[2], rng)
            chances[index] += worth(states[2], known, seat) / deals
    return chances


def play_out(state: State, rng: Generator) -> None:
    """Finish the round with every seat playing as `LongSuit`."""
    while state.phase != OVER:
        engine.apply(state, heuristics.long_suit(state, rng), rng)
