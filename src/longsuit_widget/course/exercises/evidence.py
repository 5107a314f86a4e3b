"""Lessons 3 and 7: intervals, and what they allow you to say."""

from math import isclose
from typing import Any

import numpy as np

from longsuit_widget.bots import LongSuit, RandomCard
from longsuit_widget.course.exercises.asking import ask, ask_array, ask_number, hint_for
from longsuit_widget.course.exercises.verdict import NotYetError
from longsuit_widget.game import Rules
from longsuit_widget.game.cards import tidy
from longsuit_widget.tournaments.play import tournament

_Z = 1.96
_LEEWAY = 0.05  # enough for those who round 1.96 to 2
_NO_Z = " A 95% margin is 1.96 standard errors."
_GAMES, _PASS_MARK = 200_000, 0.64


def games_needed(answer: Any) -> str:
    for margin in (0.1, 0.03, 0.01):
        call, right = f"games_needed({margin})", (_Z * 0.5 / margin) ** 2
        games = ask_number(answer, call, margin)
        if not isclose(games, right, rel_tol=_LEEWAY):
            gives = f" That many give a margin of {_Z * 0.5 / games**0.5:.3f}." if games > 0 else ""
            slips = {_NO_Z: right / _Z**2, " Square it all.": right**0.5}
            raise NotYetError(f"{call} gave {games:,.0f}.{gives}{hint_for(games, slips)}")
    return "One point of win rate takes about 10,000 games to see."


def judge(answer: Any) -> str:
    cases = [
        (600, 0, 400, "better"),
        (400, 0, 600, "worse"),
        (12, 0, 8, "cannot tell"),
        (8, 0, 12, "cannot tell"),
        (522, 0, 478, "cannot tell"),
        (5200, 0, 4800, "better"),
        (30, 960, 10, "better"),
        (10, 960, 30, "worse"),
    ]
    for won, split, lost, right in cases:
        scores = np.repeat([1.0, 0.5, 0.0], [won, split, lost])
        call = f"judge(scores), for {won:,} deals won, {split} split and {lost:,} lost,"
        said = ask(answer, call, scores)
        if not isinstance(said, str) or tidy(said) != right:
            mean, margin = scores.mean(), _Z * scores.std(ddof=1) / len(scores) ** 0.5
            interval = f"{mean - margin:.1%} to {mean + margin:.1%}"
            raise NotYetError(f"{call} gave {said!r}. The interval is {interval}: {right!r}.")
    return "It speaks only when the whole interval is on one side of 50%."


def difference(answer: Any) -> str:
    for sizes in ((600, 400, 500, 500), (90, 110, 3000, 1000)):
        a, b = np.repeat([1.0, 0.0], sizes[:2]), np.repeat([1.0, 0.0], sizes[2:])
        call = (
            f"difference(a, b), for {sizes[0]} wins in {len(a):,} and {sizes[2]:,} in {len(b):,},"
        )
        gap, margin = ask_array(answer, call, (2,), a, b)
        right_gap = a.mean() - b.mean()
        variances = np.array([a.var() / len(a), b.var() / len(b)])
        right_margin = _Z * variances.sum() ** 0.5
        if not isclose(gap, right_gap, abs_tol=1e-3):
            slips = {
                " It is a less b, and may be below 0.": -right_gap,
                " Give the gap first, and then its margin.": right_margin,
                " Give the gap and its margin, not the interval's ends.": right_gap - right_margin,
            }
            hint = hint_for(gap, slips)
            raise NotYetError(f"{call} gave a gap of {gap:.3f}, and it is {right_gap:.3f}.{hint}")
        if not isclose(margin, right_margin, rel_tol=_LEEWAY):
            slips = {
                _NO_Z: right_margin / _Z,
                " Square the two margins, add them, and take the root.": _Z * sum(variances**0.5),
                " Take the root of the summed variances.": _Z * variances.sum(),
                " A margin is half of the interval's width.": 2 * right_margin,
            }
            rule = " The variance of each mean is that of its own results, over their own number."
            raise NotYetError(
                f"{call} gave a margin of {margin:.3f}, and it is {right_margin:.3f}."
                + hint_for(margin, slips, rule)
            )
    return "A gap is less certain than either of its ends."


def house_rules(answer: Any) -> str:
    if not isinstance(answer, Rules):
        raise NotYetError("the answer should be rules, such as Rules(hand_size=5).")
    if answer.target:
        raise NotYetError("these rules have a target, which makes a match. Keep to one round.")
    result = tournament([LongSuit(), RandomCard()], answer, _GAMES, seed=2, progress=False)
    won = result.to_frame()["win_rate"].iloc[0]
    score = f"LongSuit wins {won:.1%} of {_GAMES:,} fresh games under {answer}"
    if won < _PASS_MARK:
        raise NotYetError(f"{score}, and {_PASS_MARK:.0%} is wanted.")
    return f"{score}."
