"""Whose turn it is, for a view that does not say. The engine is shown the last move again."""

from itertools import takewhile
from random import Random

from longsuit_widget.game import Event, View, engine
from longsuit_widget.game.masks import DECK
from longsuit_widget.game.state import OVER, State


def find_turn(state: State, view: View, slots: list[list[int]], rng: Random) -> None:
    """Set the turn of a state that has its cards. `slots` is each hidden hand, oldest first."""
    events = [event for event in view.history if event.kind != "reshuffle"]
    if not events:  # nothing shows who starts
        state.turn = rng.choice([seat for seat in range(state.players) if seat != view.seat])
        return
    last = events[-1]
    state.turn = last.seat
    if view.result:
        state.phase = OVER
    elif last.kind == "play":
        state.turn = _seat_after_play(state, rng)
    elif last.kind == "pass" or last.seat == view.seat:
        engine.end_turn(state)
    else:
        _draw_again(state, events, slots[last.seat], rng)


def _seat_after_play(state: State, rng: Random) -> int:
    again = state.copy()
    again.hands[again.turn] = DECK
    again.reverses = again.reshuffles_left = 0  # these have had their effect
    engine.play(again, again.top, again.suit, rng)
    return again.turn


def _draw_again(state: State, events: list[Event], hand: list[int], rng: Random) -> None:
    """Whether a turn goes on after a draw depends on the cards that this sample has it draw."""
    last = events[-1]
    drawn = len(list(takewhile(lambda event: event[:2] == last[:2], reversed(events))))
    for card in hand[-drawn:] if last.kind == "penalty" else hand[-1:]:
        state.hands[state.turn] ^= 1 << card
        state.stock[state.stock_size] = card
        state.stock_size += 1
    if last.kind == "draw":
        state.draws = drawn - 1
        engine.draw(state, rng)
        return
    state.penalty = drawn
    engine.pay_penalty(state, rng)
    if state.penalty:  # it can be passed on in full, even if the stock ran out
        owed = (event.owed for event in reversed(events) if event.kind == "play")
        state.penalty = next(owed, drawn + drawn % 2)
