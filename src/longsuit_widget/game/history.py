"""The events of a round, kept once for each seat with only what that seat saw."""

from collections.abc import Iterable
from functools import lru_cache

from longsuit_widget.game import engine
from longsuit_widget.game.cards import DECK, SUITS, Hand
from longsuit_widget.game.state import State
from longsuit_widget.game.view import Event, EventKind

KINDS: dict[int, EventKind] = {
    engine.PLAYED: "play",
    engine.DREW: "draw",
    engine.PAID: "penalty",
    engine.KEPT: "keep",
    engine.PASSED: "pass",
    engine.RESHUFFLED: "reshuffle",
}


class History:
    def __init__(self, seen: Iterable[Iterable[Event]]) -> None:
        self.seen = list(map(list, seen))

    def add(self, kind: int, seat: int, cards: int, after: State) -> None:
        own, public = _event(
            kind, seat, cards, after.top, after.suit, engine.owed(after), after.direction
        )
        own_events = self.seen[seat]
        own_events.append(own)
        if public:
            for events in self.seen:
                if events is not own_events:
                    events.append(public)


@lru_cache(20_000)  # a tournament meets the same few thousand events over and over
def _event(
    kind: int, seat: int, cards: int, top: int, suit: int, owed: int, direction: int
) -> tuple[Event, Event | None]:
    """As its own seat sees it, and as the others do."""
    moved = Hand.from_mask(cards)
    card, returned = (moved[0], Hand()) if moved and kind != engine.RESHUFFLED else (None, moved)
    event = Event(KINDS[kind], seat, card, DECK[top], SUITS[suit], owed, direction == 1, returned)
    return event, event.seen_by_others()
