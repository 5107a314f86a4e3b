"""The learned player's network, in the Python that Numba can compile.

The position is read once, into a summary. From the summary come the chance of winning and,
together with a move's own features, that move's score. `learning.training` fits the weights.
"""

from typing import NamedTuple

import numpy as np

from longsuit_widget.belief.arrays import Floats, affine, layer
from longsuit_widget.belief.knowledge import Knowledge
from longsuit_widget.bots.heuristics import best_of, choices
from longsuit_widget.bots.network.features import describe
from longsuit_widget.game.engine import Chance
from longsuit_widget.game.state import State


class Network(NamedTuple):
    """The weights, layer by layer. Each matrix has a row for each input."""

    position: Floats
    position_bias: Floats
    context: Floats
    context_bias: Floats
    move: Floats
    deep: Floats
    deep_bias: Floats
    score: Floats
    score_bias: Floats
    outlook: Floats
    outlook_bias: Floats
    value: Floats
    value_bias: Floats


class NetworkPolicy(NamedTuple):
    """Makes the move that the network scores highest. It is the Champion, and needs no luck."""

    network: Network
    haste: float  # 0 plays only to win. Up to 1, it is ever less willing to draw by choice

    @property
    def cost(self) -> int:
        return 15

    def choose(self, sight: State, known: Knowledge, rng: Chance) -> int:
        moves = choices(sight, known.target)
        if len(moves) == 1:
            return moves[0]
        scored, _ = judge_in_haste(self.network, sight, known, moves, self.haste)
        return moves[best_of(scored)]


def judge(
    network: Network, sight: State, known: Knowledge, moves: list[int]
) -> tuple[Floats, float]:
    """The log-odds of choosing each move, and the mover's chance of winning the round or match."""
    return judge_in_haste(network, sight, known, moves, 0.0)


def judge_in_haste(
    network: Network, sight: State, known: Knowledge, moves: list[int], haste: float
) -> tuple[Floats, float]:
    """`judge`, for a player who has to pay `features.price` for a move."""
    position, rows = describe(sight, known, moves, haste)
    return evaluate(network, position, rows)


def evaluate(network: Network, position: Floats, moves: Floats) -> tuple[Floats, float]:
    """`judge`, from the features."""
    summary = layer(position, network.position, network.position_bias)
    context = affine(summary, network.context, network.context_bias)
    scored = np.empty(len(moves))
    for index in range(len(moves)):
        deep = layer(layer(moves[index], network.move, context), network.deep, network.deep_bias)
        scored[index] = affine(deep, network.score, network.score_bias)[0]
    outlook = layer(summary, network.outlook, network.outlook_bias)
    return scored, float(1 / (1 + np.exp(-affine(outlook, network.value, network.value_bias)[0])))
