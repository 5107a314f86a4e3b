"""The Champion's search: try its likeliest moves on likely deals, with the network in every seat.

Each seat in a trial sees only its own cards, so the search does not come to rely on knowing them.
"""

import numpy as np
from numpy.random import Generator

from longsuit_widget.belief import dealing, inference, knowledge
from longsuit_widget.belief.arrays import Floats
from longsuit_widget.belief.records import Records
from longsuit_widget.bots import heuristics, network
from longsuit_widget.bots.outcome import worth
from longsuit_widget.bots.search import DEAL, SIGHT, TRIAL
from longsuit_widget.game.state import OVER

MOVER = 3  # a fourth state: the sight of whichever seat is to move in a trial
# Columns of the tally, which has a row for each move.
COLUMNS = 4
TRIALS, GAIN, GAIN_SQUARED, WINS = range(COLUMNS)
UNTHINKABLE = 12.0  # a move that scores this far below the network's choice is not tried
OWN_CHOICES = 8  # after so many, the network's estimate stands in for the rest of the round
FIRST_TRIALS = 32  # no move is dropped sooner
MARGIN = 0.002  # what a move must gain, beyond the noise, to overrule the network


def weigh_moves(
    tally: Floats,
    net: network.Network,
    states: Records,
    knowns: Records,
    moves: list[int],
    scored: Floats,
    deals: int,
    rng: Generator,
) -> None:
    """Add to the tally what each move gains over the network's own choice, on the same deals."""
    seat, favourite = states[SIGHT].turn, network.best_of(scored)
    states[DEAL] = states[SIGHT]
    dealer = dealing.dealer_for(states[SIGHT], knowns[0], seat)
    for _ in range(deals):
        usual = -1.0
        for index in range(len(moves)):
            if index == favourite or scored[index] < scored[favourite] - UNTHINKABLE:
                continue
            if tally[index, TRIALS] >= FIRST_TRIALS and gain(tally, index, 2.0) < MARGIN:
                continue  # it is clearly no better
            if usual < 0:
                dealing.deal(dealer, states[DEAL], rng)
                usual = trial(net, states, knowns, moves[favourite], rng)
                tally[favourite, TRIALS] += 1
                tally[favourite, WINS] += usual
            gained = trial(net, states, knowns, moves[index], rng) - usual
            tally[index, TRIALS] += 1
            tally[index, GAIN] += gained
            tally[index, GAIN_SQUARED] += gained**2
        if usual < 0:
            break


def gain(tally: Floats, index: int, errors: float) -> float:
    """A move's mean gain, moved by so many standard errors."""
    trials = tally[index, TRIALS]
    mean = tally[index, GAIN] / trials
    # The 0.1 keeps a few trials that happened to agree from looking like certainty.
    variance = max(0.0, (tally[index, GAIN_SQUARED] + 0.1) / trials - mean**2)
    return float(mean + errors * np.sqrt(variance / trials))


def verdict(tally: Floats, scored: Floats) -> int:
    best, best_gain = network.best_of(scored), MARGIN
    for index in range(len(scored)):
        if tally[index, TRIALS] and gain(tally, index, -1.0) > best_gain:
            best, best_gain = index, gain(tally, index, -1.0)
    return best


def trial(
    net: network.Network, states: Records, knowns: Records, move: int, rng: Generator
) -> float:
    states[TRIAL], knowns[1] = states[DEAL], knowns[0]
    state, known, seat = states[TRIAL], knowns[1], states[SIGHT].turn
    knowledge.apply(state, known, move, rng)
    own_choices = 0
    while state.phase != OVER:
        moves = heuristics.distinct_moves(state)
        move = moves[0]
        if len(moves) > 1 and not heuristics.wins_at_once(state, known.target):
            states[MOVER] = state
            inference.conceal(states[MOVER])
            scored, chance = network.judge(net, states[MOVER], known, moves)
            own_choices += state.turn == seat
            if own_choices == OWN_CHOICES:
                return chance
            move = moves[network.best_of(scored)]
        knowledge.apply(state, known, move, rng)
    return worth(state, known, seat)
