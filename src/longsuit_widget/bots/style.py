"""How a built-in bot describes itself to the compiled arena."""

from typing import NamedTuple

RANDOM_CARD, LONG_SUIT, MONTE_CARLO, TREE_SEARCH, NETWORK = range(5)


class Style(NamedTuple):
    kind: int
    budget: int = 0
    """Deals or iterations of search."""
    explore: float = 0.0
    lapses: float = 0.0
    """The share of its choices that a network leaves to `heuristics.beginner`."""
    reluctance: float = 0.0
    """What a network takes off its score for drawing or keeping."""
    network: int = 0
    """Its place among the arena's networks."""
