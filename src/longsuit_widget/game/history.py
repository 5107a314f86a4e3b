"""The events of a round, kept once for each seat with only what that seat saw."""

from longsuit_widget.game import engine
from longsuit_widget.game.cards import DECK, SUITS, Card
from longsuit_widget.game.state import State
from longsuit_widget.game.view import Event, EventKind


class History:
    def __init__(self, players: int) -> None:
        self._seen: list[list[Event]] = [[] for _ in range(players)]

    def seen_by(self, seat: int) -> tuple[Event, ...]:
        return tuple(self._seen[seat])

    def add(self, kind: EventKind, seat: int, card: Card | None, after: State) -> None:
        event = Event(
            kind, seat, card, DECK[after.top], SUITS[after.suit], engine.owed(after),
            after.direction == 1,
        )  # fmt: skip
        public = event.seen_by_others()
        for viewer, events in enumerate(self._seen):
            if seen := event if viewer == seat else public:
                events.append(seen)
