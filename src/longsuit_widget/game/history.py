"""The events of a round, kept once for each seat with only what that seat saw."""

from collections.abc import Iterable
from functools import lru_cache

from longsuit_widget.game import engine
from longsuit_widget.game.cards import DECK, SUITS, Hand
from longsuit_widget.game.state import State
from longsuit_widget.game.view import Event, EventKind


class History:
    def __init__(self, seen: Iterable[Iterable[Event]]) -> None:
        self.seen = list(map(list, seen))

    def add(
        self, kind: EventKind, seat: int, card: int | None, after: State, returned: int = 0
    ) -> None:
        own, public = _event(
            kind, seat, card, after.top, after.suit, engine.owed(after), after.direction, returned
        )
        own_events = self.seen[seat]
        own_events.append(own)
        if public:
            for events in self.seen:
                if events is not own_events:
                    events.append(public)


@lru_cache(20_000)  # a tournament meets the same few thousand events over and over
def _event(
    kind: EventKind,
    seat: int,
    card: int | None,
    top: int,
    suit: int,
    owed: int,
    direction: int,
    returned: int,
) -> tuple[Event, Event | None]:
    """As its own seat sees it, and as the others do."""
    moved = None if card is None else DECK[card]
    event = Event(
        kind, seat, moved, DECK[top], SUITS[suit], owed, direction == 1, Hand.from_mask(returned)
    )
    return event, event.seen_by_others()
