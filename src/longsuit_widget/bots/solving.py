"""Playing an ending perfectly, in a tournament and from Python. `search.ending` solves it."""

from random import Random
from typing import NamedTuple

from longsuit_widget.belief.knowledge import Knowledge
from longsuit_widget.bots.contract import Decision
from longsuit_widget.bots.policy import Policy
from longsuit_widget.bots.reasons import doing, prize
from longsuit_widget.bots.search import ending
from longsuit_widget.game import View
from longsuit_widget.game.engine import Chance
from longsuit_widget.game.moves import move_of
from longsuit_widget.game.state import State

BUDGET = 2000  # positions for one choice of the Champion's: about 25 ms at most, as plain Python


class SolvingPolicy(NamedTuple):
    """Another policy, overruled wherever a better move can be proved within the budget."""

    policy: Policy
    budget: int

    @property
    def cost(self) -> int:
        return self.policy.cost

    def choose(self, sight: State, known: Knowledge, rng: Chance) -> int:
        usual = self.policy.choose(sight, known, rng)
        return ending.best_move(sight, known, usual, self.budget, rng)[0]


def solved(view: View, sight: State, known: Knowledge, usual: Decision, budget: int) -> Decision:
    """The decision that a `SolvingPolicy` makes of the usual one."""
    if not ending.is_open(sight):
        return usual
    number, value = ending.best_move(sight, known, usual.move.number, budget, Random(0))
    move, won = move_of(view.rules, number), prize(view)
    if value == ending.UNSOLVED and move == usual.move:
        return usual
    finding = {
        1.0: f"{doing(move)} wins the {won} by force",
        0.5: f"with best play, {doing(move)} leaves the {won} even",
        0.0: f"every move loses the {won} by force, so it hopes for a slip after {doing(move)}",
        ending.UNSOLVED: f"{doing(move)} is sure to do better",
    }.get(value, f"with best play, no move ends on a better score than {doing(move)}")
    why = f"With the stock gone it knows the other hand: {finding}."
    if move == usual.move:
        return Decision(move, why, usual.candidates)
    why += f" Its first thought was {doing(usual.move)}."
    return Decision(move, why, {move: 1, usual.move: 0})
