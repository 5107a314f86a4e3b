"""What a finished round is worth to a seat, in the Python that Numba can compile."""

from math import exp, sqrt

import numpy as np

from longsuit_widget.belief.knowledge import Integers, Knowledge
from longsuit_widget.game import engine
from longsuit_widget.game.state import State

ROUND_POINTS = 20  # roughly what a round adds to the highest total, and how far it moves a lead


def worth(state: State, known: Knowledge, seat: int) -> float:
    """The seat's share of the win or, in a match, its chance of winning the match from here."""
    if not known.target:
        return engine.share_of_win(state, seat)
    totals = np.empty(state.players, np.int64)
    for other in range(state.players):
        totals[other] = known.totals[other] + engine.points(state.hands[other])
    return match_chance(totals, state.players, known.target, seat)


def match_chance(totals: Integers, players: int, target: int, seat: int) -> float:
    """The seat's chance in the match. The more rounds are left, the less a lead counts."""
    lowest = highest = totals[0]
    for other in range(players):
        lowest, highest = min(lowest, totals[other]), max(highest, totals[other])
    spread = (
        ROUND_POINTS * sqrt(0.5 + (target - highest) / ROUND_POINTS) if highest < target else 1e-3
    )
    odds = 0.0
    for other in range(players):
        odds += exp((lowest - totals[other]) / spread)
    return exp((lowest - totals[seat]) / spread) / odds
