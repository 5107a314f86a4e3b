"""Wording that the built-in bots share."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from longsuit_widget.belief.arrays import Floats
from longsuit_widget.bots.contract import Candidate, Decision, only_move
from longsuit_widget.game import Move, View
from longsuit_widget.game.moves import DRAW, move_of

Prize = Literal["round", "match"]


def obvious(view: View) -> Decision | None:
    """The decision, if there is nothing to weigh. It agrees with `heuristics.wins_at_once`."""
    if forced := only_move(view):
        return forced
    first = view.legal_moves[0]
    if len(view.hand) == 1 and first.card and view.rules.target is None:
        return Decision(first, "Its last card plays.", {first: 1})
    return None


def by_preference(view: View, moves: Sequence[int], scored: Floats, chance: float) -> Decision:
    """The decision of a network that scores the moves so, and has this chance of winning."""
    odds = np.exp(scored - scored.max())
    best, second, *_ = candidates = ranked(view, moves, (odds / odds.sum()).tolist())
    one, other = doing(best.move), doing(second.move)
    tied = best.score - second.score < 0.01
    choice = f"sees little between {one} and {other}" if tied else f"prefers {one} to {other}"
    # A preference written as a percentage would be read as a chance of winning.
    guess = f"{5 * min(max(round(20 * chance), 1), 19)}%"
    why = f"Its network {choice}, and guesses its chance in the {prize(view)} at about {guess}."
    return Decision(best.move, why, candidates)


def ranked(view: View, moves: Sequence[int], scores: Sequence[float]) -> list[Candidate]:
    scored = zip(moves, scores, strict=True)
    candidates = (Candidate(move_of(view.rules, move), score) for move, score in scored)
    return sorted(candidates, key=lambda candidate: -candidate.score)


def doing(move: Move) -> str:
    if move.card:
        return str(move)
    return "drawing" if move == DRAW else "keeping the card"


def prize(view: View) -> Prize:
    return "round" if view.rules.target is None else "match"
