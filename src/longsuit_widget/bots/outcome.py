"""What a finished round is worth to a seat, in the Python that Numba can compile."""

from math import exp, sqrt

import numpy as np

from longsuit_widget.belief.knowledge import Integers, Knowledge
from longsuit_widget.game import scoring
from longsuit_widget.game.state import State

ROUND_POINTS = 20  # roughly what a round adds to the highest total, and how far it moves a lead


def worth(state: State, known: Knowledge, seat: int) -> float:
    """The seat's share of the win or, in a match, its chance of winning the match from here."""
    if not known.target:
        return scoring.share_of_win(state, seat)
    totals = np.empty(state.players, np.int64)
    for other in range(state.players):
        totals[other] = known.totals[other] + scoring.score(state, other)
    return match_chance(state, totals, known.target, seat)


def match_chance(state: State, totals: Integers, target: int, seat: int) -> float:
    """The seat's chance in the match. The more rounds are left, the less a lead counts."""
    best = highest = totals[0]
    for other in range(state.players):
        best = totals[other] if scoring.lead(state, totals[other], best) > 0 else best
        highest = max(highest, totals[other])
    # A winner who collects takes the points of every other hand.
    step = ROUND_POINTS * (state.players - 1 if state.winner_scores else 1)
    spread = step * sqrt(0.5 + (target - highest) / step) if highest < target else 1e-3
    odds = 0.0
    for other in range(state.players):
        odds += exp(scoring.lead(state, totals[other], best) / spread)
    return exp(scoring.lead(state, totals[seat], best) / spread) / odds
