"""What the computers decided, and why."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from longsuit_widget.bots import Bot, Candidate, Decision
from longsuit_widget.bots.recall import recalled, searches
from longsuit_widget.game import Game, Move, View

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
    names: tuple[str, ...] = field(default=(), repr=False)
    """Of the seats."""

    @property
    def why(self) -> str:
        return self.decision.why_naming(self.names)

    @property
    def candidates(self) -> tuple[Candidate, ...]:
        return self.decision.candidates


class Account:
    """What can be told of a bot's move. Each part is worked out once, when it is first read."""

    made: DecisionMade | None
    searches = False
    """Whether reading it takes a search, and so compiled code."""

    def __init__(self, made: DecisionMade) -> None:
        self.made = made

    @property
    def is_ready(self) -> bool:
        return "made" in vars(self) and (self.made is None or self.made.decision.is_worded)

    def why(self, names: Sequence[str]) -> str | None:
        return self.made.decision.why_naming(names) if self.made else None


class Recollection(Account):
    """The account of a move that was made before a reload, or in a tournament."""

    def __init__(
        self, bot: Bot, game: Game, round_: int, number: int, names: tuple[str, ...]
    ) -> None:
        """`game` is a copy that nobody plays on, since this may be read on any thread."""
        self._bot, self._game, self._place, self._names = bot, game, (round_, number), names
        self.searches = searches(bot)

    @cached_property
    def made(self) -> DecisionMade | None:  # type: ignore[override]
        (round_, number), names = self._place, self._names
        view, move = self._game.replay(number - 1).view(), self._game.moves[number - 1]
        if (decision := recalled(self._bot, view, move)) is None:
            return None
        return DecisionMade(
            view.seat, move, number, round_, names[view.seat], view, decision, names
        )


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
