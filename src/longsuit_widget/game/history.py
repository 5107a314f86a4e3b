"""What the seats have seen of a round, kept up to date from the engine's log."""

from collections.abc import Iterable
from functools import lru_cache

from longsuit_widget.game import engine
from longsuit_widget.game.cards import DECK, SUITS, Card, Hand
from longsuit_widget.game.state import State
from longsuit_widget.game.view import Event, EventKind, View

KINDS: dict[int, EventKind] = {
    engine.PLAYED: "play",
    engine.DREW: "draw",
    engine.PAID: "penalty",
    engine.KEPT: "keep",
    engine.PASSED: "pass",
    engine.RESHUFFLED: "reshuffle",
}


class History:
    """Each seat's events, the pile in the order that it was played, and the size of each hand."""

    def __init__(
        self, seen: Iterable[Iterable[Event]], pile: Iterable[Card], counts: Iterable[int]
    ) -> None:
        self.seen, self.pile, self.counts = list(map(list, seen)), list(pile), list(counts)

    @staticmethod
    def before(state: State) -> "History":
        """For a round that starts from this state."""
        pile = [*Hand.from_mask(state.under), DECK[state.top]]
        return History([()] * state.players, pile, map(int.bit_count, state.hands[: state.players]))

    @staticmethod
    def behind(view: View) -> "History":
        """As far as a view tells. What the other seats drew is not even in their own events."""
        public = view.covered().history
        seen = [view.history if seat == view.seat else public for seat in range(len(view.counts))]
        return History(seen, view.played, view.counts)

    def copy(self) -> "History":
        return History(self.seen, self.pile, self.counts)

    def add(self, log: engine.Log, after: State) -> None:
        """Take in one move's log, and the state that the move left."""
        for kind, seat, cards in log:
            own, public = _event(
                kind, seat, cards, after.top, after.suit, engine.owed(after), after.direction
            )
            own_events = self.seen[seat]
            for events in self.seen:
                if events is own_events:
                    events.append(own)
                elif public:
                    events.append(public)
            self.counts[seat] = after.hands[seat].bit_count()
            if kind == engine.PLAYED:
                self.pile.append(DECK[after.top])
            elif kind == engine.RESHUFFLED:
                del self.pile[:-1]


@lru_cache(20_000)  # a tournament meets the same few thousand events over and over
def _event(
    kind: int, seat: int, cards: int, top: int, suit: int, owed: int, direction: int
) -> tuple[Event, Event | None]:
    """As its own seat sees it, and as the others do."""
    moved = Hand.from_mask(cards)
    card, returned = (moved[0], Hand()) if moved and kind != engine.RESHUFFLED else (None, moved)
    event = Event(KINDS[kind], seat, card, DECK[top], SUITS[suit], owed, direction == 1, returned)
    return event, event.seen_by_others()
