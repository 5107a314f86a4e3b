"""What a built-in bot is underneath, and the one loop that plays a round on.

A *policy* is a named tuple, of one field or more, with a `choose` method. Like everything that it
calls, it keeps to the Python that Numba can compile, so the same code runs plain or compiled.
"""

from typing import Any, Protocol

from longsuit_widget.belief import knowledge
from longsuit_widget.belief.inference import conceal
from longsuit_widget.belief.knowledge import Knowledge
from longsuit_widget.belief.records import copy_of
from longsuit_widget.game import engine
from longsuit_widget.game.engine import Chance
from longsuit_widget.game.state import OVER, State

NO_MOVE = -1
WHOLE_ROUND = 5000  # moves: ten stocks of 51 cards, each drawn, kept, played and passed on


class Chooser(Protocol):
    def choose(self, sight: State, known: Any, rng: Chance) -> int:
        """The move of the seat whose turn it is, or `NO_MOVE` to stop the rollout."""


class Policy(Chooser, Protocol):
    """A bot that returns one from `compiled_policy()` is compiled in tournaments."""

    @property
    def cost(self) -> int:
        """Of a choice, roughly: 0 for a rule of thumb, and 15 for the network."""


def roll_out(
    state: State, known: Knowledge | None, policy: Chooser, most_moves: int, rng: Chance
) -> int:
    """Play on until the round ends, or for so many moves. Returns the last move made, if any.

    `known` is kept up to date, and the policy is shown only what the seat to move can see. Without
    it the policy gets the state itself, which is quicker: that is for rules of thumb, which read
    only the mover's hand, and for a search's own made-up deals.
    """
    move = NO_MOVE
    for _ in range(most_moves):
        if state.phase == OVER:
            break
        sight = state
        if known is not None:
            sight = copy_of(state)
            conceal(sight)
        move = policy.choose(sight, known, rng)
        if move == NO_MOVE:
            break
        if known is None:
            engine.apply(state, move, rng)
        else:
            knowledge.apply(state, known, move, rng)
    return move
