"""Monte Carlo: try each move on many likely deals, and play each out by rule of thumb."""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import numpy as np

from longsuit_widget.belief import dealing
from longsuit_widget.belief.arrays import Floats
from longsuit_widget.belief.knowledge import Knowledge
from longsuit_widget.belief.model import BeliefNetwork, belief_record, dealer_for
from longsuit_widget.belief.records import copy_of
from longsuit_widget.belief.sight import from_view
from longsuit_widget.bots.baselines import LONG_SUIT
from longsuit_widget.bots.contract import Decision, check_call
from longsuit_widget.bots.heuristics import best_of, choices, distinct_moves
from longsuit_widget.bots.outcome import worth
from longsuit_widget.bots.policy import WHOLE_ROUND, Policy, roll_out
from longsuit_widget.bots.reasons import doing, obvious, prize, ranked
from longsuit_widget.bots.search import budget
from longsuit_widget.game import View, engine
from longsuit_widget.game.engine import Chance
from longsuit_widget.game.state import State


def win_chances(
    reader: BeliefNetwork, sight: State, known: Knowledge, deals: int, rng: Chance
) -> Floats:
    """For each of the distinct moves, the mover's mean result."""
    moves, deal = distinct_moves(sight), copy_of(sight)
    dealer = dealer_for(reader, sight, known)
    chances = np.zeros(len(moves))
    for _ in range(deals):
        dealing.deal(dealer, deal, rng)
        # Every move meets the same deal, so luck cancels out of the differences between them.
        for index in range(len(moves)):
            trial = copy_of(deal)
            engine.apply(trial, moves[index], rng)
            roll_out(trial, None, LONG_SUIT, WHOLE_ROUND, rng)
            chances[index] += worth(trial, known, sight.turn) / deals
    return chances


class MonteCarloPolicy(NamedTuple):
    reader: BeliefNetwork
    deals: int

    @property
    def cost(self) -> int:
        return 15 + 3 * self.deals

    def choose(self, sight: State, known: Knowledge, rng: Chance) -> int:
        moves = choices(sight, known.target)
        if len(moves) == 1:
            return moves[0]
        return moves[best_of(win_chances(self.reader, sight, known, self.deals, rng))]


@dataclass(frozen=True)
class MonteCarlo:
    """Tries every move on the same likely deals, played out by `LongSuit`, and takes the best.

    `seconds` stops it sooner, at the price of a choice that depends on the machine.
    """

    deals: int = 1500
    seconds: float | None = None

    def __post_init__(self) -> None:
        budget.check("deals", self.deals, self.seconds)

    def compiled_policy(self) -> Policy:
        return MonteCarloPolicy(belief_record(), int(self.deals))

    def __call__(self, view: View, rng: Random) -> Decision:
        check_call(view, rng)
        if decision := obvious(view):
            return decision
        sight, known = from_view(view)
        moves = distinct_moves(sight)
        search = budget.compiled_search(win_chances, sight, known, rng, belief_record())
        wins, deals = np.zeros(len(moves)), 0
        for portion in budget.portions(self.deals, self.seconds, 500):
            wins += portion * search(portion)
            deals += portion

        best, second, *_ = candidates = ranked(view, moves, (wins / deals).tolist())
        why = (
            f"Over {deals:,} likely deals, {doing(best.move)} gave a {best.score:.1%} chance of "
            f"winning the {prize(view)}; the next best, {doing(second.move)}, {second.score:.1%}."
        )
        return Decision(best.move, why, candidates)
