"""A `View` in the engine's terms: a state with the hidden cards left out, and the knowledge."""

from itertools import takewhile

from longsuit_widget.belief.knowledge import Knowledge
from longsuit_widget.belief.spectator import knowledge_of
from longsuit_widget.game import Hand, View
from longsuit_widget.game.state import CHOOSING, DRAWING, DREW_PLAYABLE, DREW_TWO, OWING, State


def from_view(view: View) -> tuple[State, Knowledge]:
    sight = sight_of(view)
    return sight, knowledge_of(view, sight)


def sight_of(view: View) -> State:
    """The viewer is taken to be the seat to move, since a view does not say who else might be."""
    sight = State.before_deal(view.rules, len(view.counts))
    sight.hands[view.seat] = view.hand.mask
    sight.stock_size = view.stock_size
    sight.reshuffles_left = view.reshuffles_left
    sight.top, sight.suit = view.top.number, view.suit.number
    sight.under = view.played.mask ^ 1 << sight.top
    sight.turn, sight.direction = view.seat, 1 if view.clockwise else -1
    sight.penalty, sight.phase = view.owed, OWING if view.owed else CHOOSING
    sight.passes = len(list(takewhile(lambda event: event.kind == "pass", reversed(view.history))))
    if view.legal_moves:
        _resume_turn(view, sight)
    return sight


def _resume_turn(view: View, sight: State) -> None:
    """Catch up with what the viewer has drawn in this turn, if anything."""
    own = takewhile(lambda event: event.seat == view.seat, reversed(view.history))
    drawn = [event.kind for event in own if event.kind in ("draw", "penalty", "play")]
    drawn = list(takewhile(lambda kind: kind != "play", drawn))
    if not drawn:
        return
    sight.fresh = Hand(move.card for move in view.legal_moves if move.card).mask
    if drawn[0] == "draw":
        sight.phase, sight.draws = DREW_PLAYABLE if sight.fresh else DRAWING, len(drawn)
        return
    # What was owed is more than was paid if the stock ran out.
    owed = (event.owed for event in reversed(view.history) if event.kind == "play")
    sight.phase, sight.penalty = DREW_TWO, next(owed, len(drawn) + len(drawn) % 2)
