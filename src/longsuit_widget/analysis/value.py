"""The value network: how a round would go on between Champions, given every hand.

It is shown only made-up deals and finished games, so it can tell nobody a hidden card.
`learning.values` fits it. It keeps to the Python that Numba can compile.
"""

from math import exp
from typing import NamedTuple

import numpy as np

from longsuit_widget.analysis.open_hands import SEATS, describe, seat_in_place
from longsuit_widget.belief.arrays import Floats, affine, layer
from longsuit_widget.belief.knowledge import Integers, Knowledge
from longsuit_widget.belief.records import copy_of
from longsuit_widget.bots.outcome import worth
from longsuit_widget.game import engine, scoring
from longsuit_widget.game.rules import MOST_PLAYERS
from longsuit_widget.game.state import OVER, State

# The rows of an outlook, which has a column for each seat: its chance of winning the round or
# match, and the points in its hand when the round ends.
CHANCE, POINTS = range(2)
POINTS_UNIT = 30.0


class ValueNetwork(NamedTuple):
    wide: Floats
    wide_bias: Floats
    deep: Floats
    deep_bias: Floats
    out: Floats
    out_bias: Floats


def outlook_of(
    net: ValueNetwork, state: State, known: Knowledge, blank: State, first: int, rng: engine.Chance
) -> Floats:
    """Each seat's chance and points. Between rounds it deals the next, from `blank`, to judge."""
    totals = totals_after(state, known)
    if state.phase != OVER:
        return estimate(net, state, totals, known.target)
    outlook = result_of(state, known)
    if scoring.match_goes_on(totals, known.target):
        following = copy_of(blank)
        engine.deal(following, (first + 1) % state.players, rng)
        later = estimate(net, following, totals, known.target)
        for seat in range(state.players):
            outlook[CHANCE, seat] = later[CHANCE, seat]
    return outlook


def estimate(net: ValueNetwork, state: State, totals: Integers, target: int) -> Floats:
    wide = layer(describe(state, totals, target), net.wide, net.wide_bias)
    said = affine(layer(wide, net.deep, net.deep_bias), net.out, net.out_bias)
    outlook = np.zeros((2, MOST_PLAYERS))
    for place in range(state.players):
        odds_against = 0.0
        for other in range(state.players):
            odds_against += exp(min(said[other] - said[place], 50.0))
        seat = seat_in_place(state, place)
        outlook[CHANCE, seat] = 1 / odds_against
        outlook[POINTS, seat] = max(0.0, POINTS_UNIT * said[SEATS + place])
    return outlook


def result_of(state: State, known: Knowledge) -> Floats:
    outlook = np.zeros((2, MOST_PLAYERS))
    for seat in range(state.players):
        outlook[CHANCE, seat] = worth(state, known, seat)
        outlook[POINTS, seat] = scoring.points(state.hands[seat], state.wilds)
    return outlook


def totals_after(state: State, known: Knowledge) -> Integers:
    """The match's totals, with this round's points once it is over."""
    totals = np.zeros(MOST_PLAYERS, np.int64)
    for seat in range(state.players):
        points = scoring.score(state, seat) if state.phase == OVER else 0
        totals[seat] = known.totals[seat] + points
    return totals
