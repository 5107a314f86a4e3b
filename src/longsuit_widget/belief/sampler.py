"""All that the samples of one view have in common, worked out once."""

from functools import cached_property
from random import Random

from longsuit_widget.belief import arrays, dealing
from longsuit_widget.belief.elimination import eliminate
from longsuit_widget.belief.knowledge import held
from longsuit_widget.belief.sight import from_view, resume_turn
from longsuit_widget.game import Game, View
from longsuit_widget.game.history import History
from longsuit_widget.game.moves import legal_in
from longsuit_widget.game.state import State

_MOST_TRIES = 10_000
_NO_FIT = "No game fits this view: its cards, counts, history and legal moves disagree."


class Sampler:
    def __init__(self, view: View, uniform: bool) -> None:
        _check_cards(view)
        self.view, self.uniform = view, uniform
        self.sight, self.known = from_view(view)
        if view.legal_moves and legal_in(self.sight).moves != view.legal_moves:
            raise ValueError(_NO_FIT)
        for seat in range(len(view.counts)):
            slots = held(self.known, seat)
            if view.result:  # the hands are turned up
                for slot in slots:
                    arrays.fill(slot, view.result.hands[seat].mask)
            elif uniform:
                slots[:] = slots > 0
        eliminate(self.sight, self.known, view.seat)

    @cached_property
    def _dealer(self) -> dealing.Dealer:
        return dealing.dealer_for(self.sight, self.known, self.view.seat)

    @cached_property
    def _earlier(self) -> History:
        return History.behind(self.view)

    def game(self, state: State, seed: int) -> Game:
        return Game.taken_up(self.view, self._earlier, state, seed)

    def state(self, rng: Random) -> State:
        view = self.view
        for _ in range(_MOST_TRIES):
            state = self.sight.copy()
            dealing.deal(self._dealer, state, rng)
            if view.legal_moves:
                return state
            if view.history:
                mover = view.history[-1].seat
                resume_turn(state, view, dealing.newest_first(self._dealer, state, mover))
            else:  # nothing shows who starts
                state.turn = rng.choice(
                    [seat for seat in range(state.players) if seat != view.seat]
                )
            # A deal that brings the turn round to the viewer is not the one that it sees.
            if view.result or state.turn != view.seat:
                return state
        raise ValueError(_NO_FIT)


def _check_cards(view: View) -> None:
    if len(view.hand) != view.counts[view.seat]:
        raise ValueError("This view does not show its seat's hand, so sample from game.view(seat).")
    seen = len(view.hand) + len(view.played)
    in_all = sum(view.counts) + len(view.played) + view.stock_size
    if in_all != 52 or (view.hand.mask | view.played.mask).bit_count() != seen:
        raise ValueError(_NO_FIT)
