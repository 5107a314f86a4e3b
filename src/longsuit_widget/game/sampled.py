"""A round that is taken up from one seat's view, with a guess in place of the hidden cards."""

from collections.abc import Sequence
from functools import cached_property
from typing import NoReturn, Self

from longsuit_widget.game import chance
from longsuit_widget.game.game import Game
from longsuit_widget.game.history import History
from longsuit_widget.game.moves import legal_in
from longsuit_widget.game.opening import Opening
from longsuit_widget.game.state import State
from longsuit_widget.game.view import Event, View

Histories = Sequence[Sequence[Event]]


class SampledGame(Game):
    """Its views have the round's whole history, but its `moves` begin where it was sampled."""

    @classmethod
    def taken_up(
        cls,
        view: View,
        histories: Histories,
        state: State,
        seed: int,
        reshuffled: Sequence[list[int]] = (),
    ) -> Self:
        """The caller vouches that the state fits the view, and leaves the state unchanged."""
        game = cls.__new__(cls)
        game._start = view, histories, state
        game._rules = view.rules
        game._seed = seed
        game._reshuffles = chance.Reshuffles(seed, reshuffled)
        game._state = state.copy()
        game._totals = view.totals
        game._pile = list(view.played)
        game._legal = legal_in(state)
        game._counts = list(view.counts)
        game._moves = []
        game._history = History(histories)
        return game

    _start: tuple[View, Histories, State]

    @cached_property
    def _opening(self) -> Opening:  # type: ignore[override]
        """The cards as they were sampled. It cannot say what was drawn in a turn under way."""
        game = self._before_moves()
        return Opening(
            game.hands, game.top, game.stock, game.suit, game.turn, game.owed, game.clockwise,
            game.reshuffles_left,
        )  # fmt: skip

    @property
    def first(self) -> int:
        view, _, state = self._start
        return view.history[0].seat if view.history else state.turn

    def _before_moves(self) -> Self:
        return self.taken_up(*self._start, self._seed, self._reshuffles.known)

    def _as_round(self) -> NoReturn:
        raise ValueError(
            "A sampled game has no record: a record starts from the deal, and a sample guesses "
            "only where the cards are now. To keep one, pickle it."
        )


def histories_of(view: View) -> Histories:
    """For each seat. What the others drew is not known, so even their own events do not say."""
    public = view.covered().history
    return [view.history if seat == view.seat else public for seat in range(len(view.counts))]
