"""What the computers decided, and why."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from longsuit_widget.bots import Candidate, Decision
from longsuit_widget.game import Move, View

if TYPE_CHECKING:
    import pandas as pd


# Neither is compared by value, or an observer would miss one that equals the one before.
@dataclass(frozen=True, eq=False)
class MoveMade:
    seat: int
    move: Move
    number: int
    """How many moves the round has had, this one included."""


@dataclass(frozen=True, eq=False)
class DecisionMade(MoveMade):
    round: int
    """From 0."""
    name: str
    view: View
    """What the bot was shown."""
    decision: Decision

    @property
    def why(self) -> str:
        return self.decision.why

    @property
    def candidates(self) -> tuple[Candidate, ...]:
        return self.decision.candidates


def to_frame(decisions: Iterable[DecisionMade]) -> "pd.DataFrame":
    import pandas as pd

    def row(made: DecisionMade) -> tuple[object, ...]:
        view, scores = made.view, {move.code: score for move, score in made.candidates}
        return (
            made.round, made.number, made.seat, made.name, view.hand.code, view.top.code,
            view.suit.value, made.move.code, scores.get(made.move.code), made.why, scores, view,
        )  # fmt: skip

    columns = "round number seat bot hand top suit move score why candidates view"
    return pd.DataFrame(map(row, decisions), columns=columns.split()).astype({"score": float})
