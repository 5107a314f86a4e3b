"""All that the samples of one view have in common, worked out once."""

from functools import cached_property
from random import Random

from longsuit_widget.belief import arrays
from longsuit_widget.belief.dealer import Dealer
from longsuit_widget.belief.knowledge import held
from longsuit_widget.belief.off_turn import find_turn
from longsuit_widget.belief.sight import from_view
from longsuit_widget.game import Game, View
from longsuit_widget.game.moves import legal_in
from longsuit_widget.game.sampled import Histories, SampledGame, histories_of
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

    @cached_property
    def _dealer(self) -> Dealer:
        return Dealer(self.sight, self.known, self.view.seat)

    @cached_property
    def _histories(self) -> Histories:
        return histories_of(self.view)

    def game(self, state: State, seed: int) -> Game:
        return SampledGame.taken_up(self.view, self._histories, state, seed)

    def state(self, rng: Random) -> State:
        view = self.view
        for _ in range(_MOST_TRIES):
            state, slots = self._dealt(rng)
            if view.legal_moves:
                return state
            find_turn(state, view, slots, rng)
            # A deal that brings the turn round to the viewer is not the one that it sees.
            if view.result or state.turn != view.seat:
                return state
        raise ValueError(_NO_FIT)

    def _dealt(self, rng: Random) -> tuple[State, list[list[int]]]:
        state, cards, slots = self.sight.copy(), self._dealer.deal(rng), []
        for seat, count in enumerate(self.view.counts):
            hand = [] if seat == self.view.seat else cards[:count]
            del cards[: len(hand)]
            for card in hand:
                state.hands[seat] |= 1 << card
            slots.append(hand)
        state.stock[: len(cards)] = cards
        return state, slots


def _check_cards(view: View) -> None:
    if len(view.hand) != view.counts[view.seat]:
        raise ValueError("This view does not show its seat's hand, so sample from game.view(seat).")
    seen = len(view.hand) + len(view.played)
    in_all = sum(view.counts) + len(view.played) + view.stock_size
    if in_all != 52 or (view.hand.mask | view.played.mask).bit_count() != seen:
        raise ValueError(_NO_FIT)
