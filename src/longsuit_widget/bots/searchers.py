"""The two bots that search sampled deals. Their first decision imports Numba."""

from collections import defaultdict
from dataclasses import dataclass
from math import inf
from random import Random

import numpy as np

from longsuit_widget.belief.records import Records
from longsuit_widget.belief.sight import from_view
from longsuit_widget.bots import budget
from longsuit_widget.bots.contract import Decision, SearchNode, check_call
from longsuit_widget.bots.heuristics import distinct_moves
from longsuit_widget.bots.reasons import doing, obvious, prize, ranked
from longsuit_widget.bots.search import tree
from longsuit_widget.game import View
from longsuit_widget.game.arguments import is_number
from longsuit_widget.game.moves import MOVES

_NODES_KEPT = 300


@dataclass(frozen=True)
class MonteCarlo:
    """Tries every move on the same likely deals, played out by `LongSuit`, and takes the best.

    `seconds` stops it sooner, at the price of a choice that depends on the machine.
    """

    deals: int = 1500
    seconds: float | None = None

    def __post_init__(self) -> None:
        budget.check("deals", self.deals, self.seconds)

    def __call__(self, view: View, rng: Random) -> Decision:
        check_call(view, rng)
        if decision := obvious(view):
            return decision
        from longsuit_widget.compiled import searches

        sight, known = from_view(view)
        moves = distinct_moves(sight)
        states, knowns, generator = searches.workbench(sight, known, rng)
        wins, deals = np.zeros(len(moves)), 0
        for portion in budget.portions(self.deals, self.seconds, 500):
            wins += portion * searches.win_chances(states, knowns, portion, generator)
            deals += portion

        best, second, *_ = candidates = ranked(moves, (wins / deals).tolist())
        why = (
            f"Over {deals:,} likely deals, {doing(best.move)} gave a {best.score:.1%} chance of "
            f"winning the {prize(view)}; the next best, {doing(second.move)}, {second.score:.1%}."
        )
        return Decision(best.move, why, candidates)


@dataclass(frozen=True)
class ISMCTS:
    """Grows one search tree over many likely deals, and makes its most visited move.

    A candidate's score is its share of the visits. A higher `explore` spreads them more evenly.
    """

    iterations: int = 5000
    explore: float = 0.7
    seconds: float | None = None

    def __post_init__(self) -> None:
        budget.check("iterations", self.iterations, self.seconds)
        if not (is_number(self.explore) and 0 <= self.explore < inf):
            raise ValueError(f"explore must be a finite number from 0 up, not {self.explore!r}")

    def __call__(self, view: View, rng: Random) -> Decision:
        check_call(view, rng)
        if decision := obvious(view):
            return decision
        from longsuit_widget.compiled import searches

        states, knowns, generator = searches.workbench(*from_view(view), rng)
        nodes = np.zeros(self.iterations + 1, tree.NODE)
        for portion in budget.portions(self.iterations, self.seconds, 2000):
            searches.grow(nodes, states, knowns, portion, float(self.explore), generator)

        visits = int(nodes[tree.ROOT]["visits"])
        grown = nodes[1:][nodes[1:]["visits"] > 0]
        children = grown[grown["parent"] == tree.ROOT]
        candidates = ranked(children["move"].tolist(), (children["visits"] / visits).tolist())
        best = children[children["visits"].argmax()]
        why = (
            f"Of {visits:,} searches, {best['visits']:,.0f} began with "
            f"{doing(candidates[0].move)}, for a "
            f"{best['wins'] / best['visits']:.1%} chance of winning the {prize(view)}."
        )
        return Decision(candidates[0].move, why, candidates, _top_of(nodes))


def _top_of(nodes: Records) -> list[SearchNode]:
    """The most visited part of a tree. A parent has more visits than its child, so it is in too."""
    first_moves = (nodes["parent"] == tree.ROOT) & (nodes["visits"] > 0)
    deeper = np.argsort(-nodes["visits"], kind="stable")[:_NODES_KEPT]
    children: dict[int, list[SearchNode]] = defaultdict(list)
    # A child is always newer than its parent, so going backwards finishes it first.
    for index in np.union1d(np.flatnonzero(first_moves), deeper)[:0:-1].tolist():
        parent, _, _, move, seat, visits, _, wins = nodes[index].item()
        if visits:
            node = SearchNode(MOVES[move], seat, visits, wins / visits, children[index])
            children[parent].append(node)
    return children[tree.ROOT]
