"""Monte Carlo: try each move on many likely deals, and play each out by rule of thumb."""

import numpy as np
from numpy.random import Generator

from longsuit_widget.belief import dealing
from longsuit_widget.belief.arrays import Floats
from longsuit_widget.belief.knowledge import Knowledge
from longsuit_widget.belief.records import Records
from longsuit_widget.bots import heuristics
from longsuit_widget.bots.outcome import worth
from longsuit_widget.bots.search import DEAL, SIGHT, TRIAL
from longsuit_widget.game import engine
from longsuit_widget.game.state import OVER, State


def win_chances(
    states: Records, known: Knowledge, moves: list[int], deals: int, rng: Generator
) -> Floats:
    """For each move, the mover's mean result."""
    seat = states[SIGHT].turn
    states[DEAL] = states[SIGHT]
    dealer = dealing.dealer_for(states[SIGHT], known, seat)
    chances = np.zeros(len(moves))
    for _ in range(deals):
        dealing.deal(dealer, states[DEAL], rng)
        # Every move meets the same deal, so luck cancels out of the differences between them.
        for index in range(len(moves)):
            states[TRIAL] = states[DEAL]
            engine.apply(states[TRIAL], moves[index], rng)
            play_out(states[TRIAL], rng)
            chances[index] += worth(states[TRIAL], known, seat) / deals
    return chances


def play_out(state: State, rng: Generator) -> None:
    """Finish the round with every seat playing as `LongSuit`."""
    while state.phase != OVER:
        engine.apply(state, heuristics.long_suit(state, rng), rng)
