"""Ten levels, in even steps from a beginner to the Champion."""

from dataclasses import dataclass
from random import Random

import numpy as np

from longsuit_widget.bots import heuristics
from longsuit_widget.bots.budget import is_number
from longsuit_widget.bots.champion import Champion
from longsuit_widget.bots.contract import Decision, check_call
from longsuit_widget.bots.reasons import doing, obvious
from longsuit_widget.bots.sight import sight_of
from longsuit_widget.game import View
from longsuit_widget.game.moves import MOVES

LOWEST, HIGHEST = 1, 10
# The share of choices made as a beginner at each level, set so that the win rate against
# `LongSuit` rises evenly. `benchmarks/calibrate.py` finds them.
_LAPSES = (1.0, 0.87, 0.75, 0.63, 0.52, 0.41, 0.3, 0.2, 0.1, 0.0)
_CHAMPION = Champion()


@dataclass(frozen=True, repr=False)
class Level:
    """The Champion with lapses of attention, in which it plays what a beginner would.

    So its mistakes are a person's: an eight spent too soon, the wrong suit. A lapse never draws
    by choice, and never names a suit that it does not hold.
    """

    number: float

    def __post_init__(self) -> None:
        number = self.number
        if not (is_number(number) and LOWEST <= number <= HIGHEST):
            raise ValueError(f"A level is a number from {LOWEST} to {HIGHEST}, not {number!r}")
        vars(self).update(number=float(number))

    @property
    def __name__(self) -> str:
        return f"Level {self.number:g}"

    @property
    def lapses(self) -> float:
        return float(np.interp(self.number, range(LOWEST, HIGHEST + 1), _LAPSES))

    def __call__(self, view: View, rng: Random) -> Decision:
        check_call(view, rng)
        if obvious(view) or rng.random() >= self.lapses:
            return _CHAMPION(view, rng)
        move = MOVES[heuristics.beginner(sight_of(view), rng)]
        why = (
            f"At level {self.number:g} it makes {self.lapses:.0%} of its choices without looking "
            f"ahead, and {doing(move)} was one of them."
        )
        return Decision(move, why, {each: each == move for each in view.legal_moves if each.card})

    def __repr__(self) -> str:
        return f"level({self.number:g})"


def level(number: float) -> Level:
    """A bot from 1, a beginner, to 10, the Champion. Fractions lie in between."""
    return Level(number)
