"""The Champion's search: try its likeliest moves on likely deals, with the network in every seat.

Each seat in a trial sees only its own cards, so the search does not come to rely on knowing them.
"""

from typing import NamedTuple

import numpy as np

from longsuit_widget.belief import dealing, knowledge
from longsuit_widget.belief.arrays import Floats
from longsuit_widget.belief.inference import conceal
from longsuit_widget.belief.knowledge import Integers, Knowledge
from longsuit_widget.belief.model import BeliefNetwork, dealer_for
from longsuit_widget.belief.records import copy_of
from longsuit_widget.bots.heuristics import best_of, choices, distinct_moves
from longsuit_widget.bots.network import Network, NetworkPolicy, judge
from longsuit_widget.bots.outcome import worth
from longsuit_widget.bots.policy import NO_MOVE, WHOLE_ROUND, roll_out
from longsuit_widget.game.engine import Chance
from longsuit_widget.game.state import OVER, State

# Columns of the tally, which has a row for each move.
COLUMNS = 4
TRIALS, GAIN, GAIN_SQUARED, WINS = range(COLUMNS)
UNTHINKABLE = 12.0  # a move that scores this far below the network's choice is not tried
OWN_CHOICES = 8  # after so many, the network's estimate stands in for the rest of the round
FIRST_TRIALS = 32  # no move is dropped sooner
MARGIN = 0.002  # what a move must gain, beyond the noise, to overrule the network


class LookaheadPolicy(NamedTuple):
    network: Network
    reader: BeliefNetwork
    deals: int

    @property
    def cost(self) -> int:
        return 15 + 20 * self.deals

    def choose(self, sight: State, known: Knowledge, rng: Chance) -> int:
        moves = choices(sight, known.target)
        if len(moves) == 1:
            return moves[0]
        scored, _ = judge(self.network, sight, known, moves)
        tally = np.zeros((len(moves), COLUMNS))
        weigh_moves(tally, self.network, self.reader, scored, sight, known, self.deals, rng)
        return moves[verdict(tally, scored)]


def weigh_moves(
    tally: Floats,
    network: Network,
    reader: BeliefNetwork,
    scored: Floats,
    sight: State,
    known: Knowledge,
    deals: int,
    rng: Chance,
) -> None:
    """Add to the tally what each move gains over the network's own choice, on the same deals."""
    moves, favourite, deal = distinct_moves(sight), best_of(scored), copy_of(sight)
    dealer = dealer_for(reader, sight, known)
    for _ in range(deals):
        usual = -1.0
        for index in range(len(moves)):
            if index == favourite or scored[index] < scored[favourite] - UNTHINKABLE:
                continue
            if tally[index, TRIALS] >= FIRST_TRIALS and gain(tally, index, 2.0) < MARGIN:
                continue  # it is clearly no better
            if usual < 0:
                dealing.deal(dealer, deal, rng)
                usual = trial(network, deal, known, moves[favourite], rng)
                tally[favourite, TRIALS] += 1
                tally[favourite, WINS] += usual
            gained = trial(network, deal, known, moves[index], rng) - usual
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
    best, best_gain = best_of(scored), MARGIN
    for index in range(len(scored)):
        if tally[index, TRIALS] and gain(tally, index, -1.0) > best_gain:
            best, best_gain = index, gain(tally, index, -1.0)
    return best


class ShortGame(NamedTuple):
    """The network in every seat, until one seat has come to its last choice."""

    network: Network
    seat: int
    own_choices: Integers  # one number, in an array so that it can change

    def choose(self, sight: State, known: Knowledge, rng: Chance) -> int:
        if sight.turn == self.seat and len(choices(sight, known.target)) > 1:
            self.own_choices[0] += 1
        if self.own_choices[0] == OWN_CHOICES:
            return NO_MOVE
        return NetworkPolicy(self.network, 0.0).choose(sight, known, rng)


def trial(network: Network, deal: State, known: Knowledge, move: int, rng: Chance) -> float:
    """The mover's chance of winning after this move, on this deal."""
    state, later = copy_of(deal), copy_of(known)
    knowledge.apply(state, later, move, rng)
    roll_out(state, later, ShortGame(network, deal.turn, np.zeros(1, np.int64)), WHOLE_ROUND, rng)
    if state.phase == OVER:
        return worth(state, later, deal.turn)
    conceal(state)
    return judge(network, state, later, distinct_moves(state))[1]
