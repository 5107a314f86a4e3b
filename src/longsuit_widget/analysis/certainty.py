"""What the rules leave no doubt about. A sample of deals can only say that a thing is rare."""

from collections.abc import Collection

from longsuit_widget.belief.arrays import BITS
from longsuit_widget.belief.elimination import eliminate, possible_cards
from longsuit_widget.belief.inference import STOCK, hidden_from
from longsuit_widget.belief.knowledge import held
from longsuit_widget.belief.sight import from_view
from longsuit_widget.game import View


class Certainty:
    """A place is another seat, or `STOCK`."""

    def __init__(self, view: View) -> None:
        sight, known = from_view(view)
        eliminate(sight, known, view.seat, view.result)
        hidden = hidden_from(sight, view.seat)
        # For each hidden card's slot: its place, and the cards that some whole deal puts there.
        self._slots = [
            (seat, int((slot > 0) @ BITS) & hidden)
            for seat in range(sight.players)
            if seat != view.seat
            for slot in held(known, seat)
        ] + [(STOCK, known.drawable & hidden)] * sight.stock_size

    def cannot_hold(self, places: Collection[int], cards: int) -> bool:
        return not any(fits & cards for place, fits in self._slots if place in places)

    def must_hold(self, places: Collection[int], cards: int) -> bool:
        """Whether every whole deal puts at least one of the cards in one of the places."""
        elsewhere = [fits & ~cards if place in places else fits for place, fits in self._slots]
        try:
            possible_cards(elsewhere)
        except ValueError:
            return True
        return False
