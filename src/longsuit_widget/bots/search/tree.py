"""Information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012), single observer.

One tree serves all the sampled deals. A node is a sequence of moves, and in any one deal only
some of its children are legal, so a child is judged by how often it was *available*.
"""

from math import log, sqrt

import numpy as np
from numpy.random import Generator

from longsuit_widget.belief import dealing
from longsuit_widget.belief.knowledge import Knowledge
from longsuit_widget.belief.records import Records
from longsuit_widget.bots import heuristics
from longsuit_widget.bots.outcome import worth
from longsuit_widget.bots.search import DEAL, SIGHT, TRIAL
from longsuit_widget.bots.search.flat import play_out
from longsuit_widget.game import engine
from longsuit_widget.game.state import OVER, State

ROOT = NONE = 0  # the root is nobody's child or sibling, so 0 can also end a list
# A node's children are a linked list: `child` is the first, and each names the next as `sibling`.
# `wins` are those of the `seat` that made the `move`.
NODE = np.dtype(
    [(name, np.int64) for name in ("parent", "child", "sibling", "move", "seat")]
    + [(name, np.float64) for name in ("visits", "available", "wins")]
)


def clear(tree: Records) -> None:
    tree[ROOT].child, tree[ROOT].visits = NONE, 0


def grow(
    tree: Records,
    states: Records,
    known: Knowledge,
    iterations: int,
    explore: float,
    rng: Generator,
) -> None:
    """Each iteration adds at most one node, so the root's visits say where there is room."""
    seat, state = states[SIGHT].turn, states[TRIAL]
    states[DEAL] = states[SIGHT]
    dealer = dealing.dealer_for(states[SIGHT], known, seat)
    for _ in range(iterations):
        dealing.deal(dealer, states[DEAL], rng)
        states[TRIAL] = states[DEAL]
        tree[ROOT].visits += 1

        # Go down the tree to a new node, finish the round, and credit each move on the way back.
        node = ROOT
        while state.phase != OVER and tree[node].visits:
            node = descend(tree, node, state, explore, rng)
            engine.apply(state, tree[node].move, rng)
        play_out(state, rng)
        while node != ROOT:
            tree[node].visits += 1
            tree[node].wins += worth(state, known, tree[node].seat)
            node = tree[node].parent


def descend(tree: Records, node: int, state: State, explore: float, rng: Generator) -> int:
    """A new child if a legal move is untried, or else the most promising (UCB)."""
    best, best_bound, untried, choices = NONE, -1.0, -1, 0
    for move in heuristics.distinct_moves(state):
        child = child_for(tree, node, move, state.turn)
        if child == NONE:
            choices += 1  # keeping the nth with a chance of 1 in n makes each as likely
            untried = move if choices * rng.random() < 1 else untried
            continue
        tree[child].available += 1
        visits = tree[child].visits
        bound = tree[child].wins / visits + explore * sqrt(log(tree[child].available) / visits)
        if bound > best_bound:
            best, best_bound = child, bound
    if not choices:
        return best

    new = int(tree[ROOT].visits)
    tree[new].parent, tree[new].move, tree[new].seat = node, untried, state.turn
    tree[new].child, tree[new].sibling = NONE, tree[node].child
    tree[new].visits, tree[new].available, tree[new].wins = 0, 1, 0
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
