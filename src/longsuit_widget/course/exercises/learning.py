"""Lesson 6: a policy and its features."""

from typing import Any

import numpy as np

from longsuit_widget.course.exercises.asking import ask_array
from longsuit_widget.course.exercises.verdict import NotYetError
from longsuit_widget.course.toolkit import features
from longsuit_widget.game import Game


def tempered(answer: Any) -> str:
    for listed, temperature in [([1, 0], 1), ([2, 0, -1], 4), ([2, 0, -1], 0.5), ([9, -8], 0.001)]:
        scores, call = np.array(listed, float), f"tempered({listed}, {temperature})"
        odds = np.exp((scores - scores.max()) / temperature)
        right = odds / odds.sum()
        with np.errstate(all="ignore"):
            chances = ask_array(answer, call, scores.shape, scores, temperature)
        if not np.isfinite(chances).all():
            raise NotYetError(
                f"{call} gave {chances}: exp overflowed. Subtracting the highest score from them "
                "all changes no chance."
            )
        if not np.allclose(chances, right, atol=1e-4):
            raise NotYetError(f"{call} gave {chances.round(3)}, not {right.round(3)}.")
    return "Cold is greedy, hot is random, and neither overflows."


def with_run(answer: Any) -> str:
    cases = [
        ("5S 9S KS 2H", []),
        ("5S 9S KS", ["5S"]),
        ("2H 9H", ["2H", "9H"]),
        ("5S 9S 8D", ["5S", "8D>S"]),
        ("8C 3D 4D", ["8C>D"]),
    ]
    for hand, runs in cases:
        view = Game.from_position(hands=[hand, "QC"], top="5H", seed=0).view()
        usual = features(view)
        rows = ask_array(answer, "with_run(view)", (len(usual), usual.shape[1] + 1), view)
        if not np.allclose(rows[:, :-1], usual):
            raise NotYetError("the new column should come last, after those of features(view).")
        for move, value in zip(view.legal_moves, rows[:, -1], strict=True):
            if value != (right := int(move in runs)):
                raise NotYetError(f"{move.code} has {value:g} here, and should have {right}.", view)
    return "Now find out whether it helps."
