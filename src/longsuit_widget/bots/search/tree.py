"""Information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012), single observer.

One tree serves all the sampled deals. A node is a sequence of moves, and in any one deal only
some of its children are legal, so a child is judged by how often it was *available*.
"""

from collections import defaultdict
from dataclasses import dataclass
from math import inf, log, sqrt
from random import Random
from typing import NamedTuple

import numpy as np

from longsuit_widget.belief import dealing
from longsuit_widget.belief.knowledge import Knowledge
from longsuit_widget.belief.model import BeliefNetwork, belief_record, dealer_for
from longsuit_widget.belief.records import Records, copy_of
from longsuit_widget.belief.sight import from_view
from longsuit_widget.bots.baselines import LONG_SUIT
from longsuit_widget.bots.contract import Decision, SearchNode, check_call
from longsuit_widget.bots.heuristics import choices, distinct_moves
from longsuit_widget.bots.outcome import worth
from longsuit_widget.bots.policy import WHOLE_ROUND, Policy, roll_out
from longsuit_widget.bots.reasons import doing, obvious, prize, ranked
from longsuit_widget.bots.search import budget
from longsuit_widget.game import Rules, View, engine
from longsuit_widget.game.arguments import is_number
from longsuit_widget.game.engine import Chance
from longsuit_widget.game.moves import move_of
from longsuit_widget.game.state import OVER, State

ROOT = NONE = 0  # the root is nobody's child or sibling, so 0 can also end a list
# A node's children are a linked list: `child` is the first, and each names the next as `sibling`.
# `wins` are those of the `seat` that made the `move`.
_LINKS = [(name, np.int64) for name in ("parent", "child", "sibling", "move", "seat")]
_COUNTS = [(name, np.float64) for name in ("visits", "available", "wins")]
NODE = np.dtype((np.record, _LINKS + _COUNTS))
_NODES_KEPT = 300


def grow(
    tree: Records,
    explore: float,
    reader: BeliefNetwork,
    sight: State,
    known: Knowledge,
    iterations: int,
    rng: Chance,
) -> None:
    """Add at most one node for each iteration, so the root's visits say where there is room."""
    deal, dealer = copy_of(sight), dealer_for(reader, sight, known)
    for _ in range(iterations):
        dealing.deal(dealer, deal, rng)
        state = copy_of(deal)
        tree[ROOT].visits += 1

        # Go down the tree to a new node, finish the round, and credit each move on the way back.
        node = ROOT
        while tree[node].visits and state.phase != OVER:
            node = descend(tree, node, state, explore, rng)
            engine.apply(state, int(tree[node].move), rng)
        roll_out(state, None, LONG_SUIT, WHOLE_ROUND, rng)
        while node != ROOT:
            tree[node].visits += 1
            tree[node].wins += worth(state, known, tree[node].seat)
            node = tree[node].parent


def descend(tree: Records, node: int, state: State, explore: float, rng: Chance) -> int:
    """A new child if a legal move is untried, or else the most promising (UCB)."""
    best, best_bound, untried, count = NONE, -1.0, -1, 0
    for move in distinct_moves(state):
        child = child_for(tree, node, move, state.turn)
        if child == NONE:
            count += 1  # keeping the nth with a chance of 1 in n makes each as likely
            untried = move if count * rng.random() < 1 else untried
            continue
        tree[child].available += 1
        visits = tree[child].visits
        bound = tree[child].wins / visits + explore * sqrt(log(tree[child].available) / visits)
        if bound > best_bound:
            best, best_bound = child, bound
    if not count:
        return best

    new = int(tree[ROOT].visits)
    tree[new].parent, tree[new].move, tree[new].seat = node, untried, state.turn
    tree[new].sibling, tree[new].available = tree[node].child, 1
    tree[node].child = new
    return new


def child_for(tree: Records, node: int, move: int, seat: int) -> int:
    # After a draw, whose turn it is depends on the deal, so the seat is part of the match.
    child = tree[node].child
    while child != NONE and (tree[child].move != move or tree[child].seat != seat):
        child = tree[child].sibling
    return int(child)


def most_visited(tree: Records) -> int:
    """The move to make."""
    best = child = tree[ROOT].child
    while child != NONE:
        best = child if tree[child].visits >= tree[best].visits else best
        child = tree[child].sibling
    return int(tree[best].move)


class TreePolicy(NamedTuple):
    reader: BeliefNetwork
    iterations: int
    explore: float

    @property
    def cost(self) -> int:
        return 15 + 3 * self.iterations

    def choose(self, sight: State, known: Knowledge, rng: Chance) -> int:
        moves = choices(sight, known.target)
        if len(moves) == 1:
            return moves[0]
        tree = np.zeros(self.iterations + 1, NODE)
        grow(tree, self.explore, self.reader, sight, known, self.iterations, rng)
        return most_visited(tree)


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

    def compiled_policy(self) -> Policy:
        return TreePolicy(belief_record(), int(self.iterations), float(self.explore))

    def __call__(self, view: View, rng: Random) -> Decision:
        check_call(view, rng)
        if decision := obvious(view):
            return decision
        nodes = np.zeros(self.iterations + 1, NODE)
        settings = nodes, float(self.explore), belief_record()
        search = budget.compiled_search(grow, *from_view(view), rng, *settings)
        for portion in budget.portions(self.iterations, self.seconds, 2000):
            search(portion)

        visits = int(nodes[ROOT]["visits"])
        grown = nodes[1:][nodes[1:]["visits"] > 0]
        children = grown[grown["parent"] == ROOT]
        candidates = ranked(view, children["move"].tolist(), (children["visits"] / visits).tolist())
        best = children[children["visits"].argmax()]
        why = (
            f"Of {visits:,} searches, {best['visits']:,.0f} began with "
            f"{doing(candidates[0].move)}, for a "
            f"{best['wins'] / best['visits']:.1%} chance of winning the {prize(view)}."
        )
        return Decision(candidates[0].move, why, candidates, _top_of(nodes, view.rules))


def _top_of(nodes: Records, rules: Rules) -> list[SearchNode]:
    """The most visited part of a tree. A parent has more visits than its child, so it is in too."""
    first_moves = (nodes["parent"] == ROOT) & (nodes["visits"] > 0)
    deeper = np.argsort(-nodes["visits"], kind="stable")[:_NODES_KEPT]
    children: dict[int, list[SearchNode]] = defaultdict(list)
    # A child is always newer than its parent, so going backwards finishes it first.
    for index in np.union1d(np.flatnonzero(first_moves), deeper)[:0:-1].tolist():
        parent, _, _, move, seat, visits, _, wins = nodes[index].item()
        if visits:
            node = SearchNode(move_of(rules, move), seat, visits, wins / visits, children[index])
            children[parent].insert(0, node)  # the oldest of equals is the move that is made
    return children[ROOT]
