"""The learned player's network, in the Python that Numba can compile.

The position is read once, into a summary. From the summary come the chance of winning and,
together with a move's own features, that move's score. `study.training` fits the weights.
"""

from typing import NamedTuple

import numpy as np

from longsuit_widget.belief.arrays import Floats, affine, layer
from longsuit_widget.belief.inference import chances_of
from longsuit_widget.belief.knowledge import Knowledge
from longsuit_widget.bots.features import BELIEF_ROUNDS, describe_move, describe_position
from longsuit_widget.game.engine import DRAW
from longsuit_widget.game.state import State


class Network(NamedTuple):
    """Each matrix has a row for each input."""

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


def summarise(network: Network, position: Floats) -> Floats:
    return layer(position, network.position, network.position_bias)


def context_of(network: Network, summary: Floats) -> Floats:
    return affine(summary, network.context, network.context_bias)


def score_of(network: Network, context: Floats, move: Floats) -> float:
    deep = layer(layer(move, network.move, context), network.deep, network.deep_bias)
    return float(affine(deep, network.score, network.score_bias)[0])


def judge(
    network: Network, sight: State, known: Knowledge, moves: list[int]
) -> tuple[Floats, float]:
    """The log-odds of choosing each move, and the mover's chance of winning the round or match."""
    chances = chances_of(sight, known, sight.turn, BELIEF_ROUNDS)
    summary = summarise(network, describe_position(sight, known, chances))
    context = context_of(network, summary)
    scored = np.empty(len(moves))
    for index in range(len(moves)):
        scored[index] = score_of(
            network, context, describe_move(sight, known, chances, moves[index])
        )
    outlook = layer(summary, network.outlook, network.outlook_bias)
    return scored, float(1 / (1 + np.exp(-affine(outlook, network.value, network.value_bias)[0])))


def discourage_drawing(scored: Floats, moves: list[int], reluctance: float) -> None:
    for index in range(len(moves)):
        if moves[index] >= DRAW:
            scored[index] -= reluctance


def best_of(scored: Floats) -> int:
    best = 0
    for index in range(len(scored)):
        if scored[index] > scored[best]:
            best = index
    return best


def padded(networks: list[Network]) -> list[Network]:
    """The same networks at one size, filled out with units that do nothing, to share an array."""
    shapes = [
        np.max([array.shape for array in arrays], axis=0) for arrays in zip(*networks, strict=True)
    ]

    def grown(array: Floats, shape: Floats) -> Floats:
        return np.pad(array, [(0, more) for more in shape - array.shape])

    return [Network(*map(grown, network, shapes)) for network in networks]
