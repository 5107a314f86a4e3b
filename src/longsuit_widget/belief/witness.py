"""Playing on a full state while keeping each bot to what its seat could know.

This is the compiled counterpart of `Game.play` and `Game.view`; `sight.from_view` arrives at the
same sight and knowledge from a `View`. It keeps to the Python that Numba can compile.
"""

from longsuit_widget.belief import knowledge
from longsuit_widget.belief.knowledge import Integers, Knowledge
from longsuit_widget.game import engine
from longsuit_widget.game.state import CHOOSING, MOST_PLAYERS, OVER, OWING, State


def start(state: State, known: Knowledge, totals: Integers, target: int) -> None:
    known.target = target
    for seat in range(MOST_PLAYERS):
        known.totals[seat] = totals[seat] if seat < state.players else 0
        knowledge.saw_deal(known, seat, state.hands[seat].bit_count())


def apply(state: State, known: Knowledge, move: int, rng: engine.Chance) -> None:
    """Make the move, and tell `known` the public side of it."""
    seat, phase, top, suit = state.turn, state.phase, state.top, state.suit
    returned, stock_size, reshuffles_left = state.under, state.stock_size, state.reshuffles_left
    engine.apply(state, move, rng)
    reshuffled = state.reshuffles_left < reshuffles_left

    if move < engine.DRAW:
        knowledge.saw_play(known, seat, state.top, state.suit)
        if reshuffled:
            knowledge.saw_reshuffle(known, returned | 1 << top)
    elif move == engine.DRAW:
        for drawn in range(1, state.hands[seat].bit_count() - known.sizes[seat] + 1):
            if phase == OWING:
                knowledge.saw_penalty(known, state, seat)
            else:
                knowledge.saw_draw(known, state, seat, top, suit)
            if reshuffled and drawn == stock_size:
                knowledge.saw_reshuffle(known, returned)
    elif phase == CHOOSING:
        knowledge.saw_pass(known, seat, top, suit)
    if state.turn != seat and state.phase != OVER:
        knowledge.saw_turn_end(known, state, state.stock_size)


def conceal(copy: State) -> None:
    """Turn a copy of the state into the sight of the seat whose turn it is."""
    for seat in range(MOST_PLAYERS):
        if seat != copy.turn:
            copy.hands[seat] = 0
    for place in range(52):
        copy.stock[place] = 0
