"""What the seats have seen of a round, kept up to date from the engine's log."""

from collections.abc import Iterable

from longsuit_widget.game import engine
from longsuit_widget.game.cards import DECK, SUITS, Card, Hand
from longsuit_widget.game.state import State
from longsuit_widget.game.view import Event, EventKind, View

KINDS: dict[int, EventKind] = {
    engine.PLAYED: "play",
    engine.DREW: "draw",
    engine.PAID: "penalty",
    engine.FORFEITED: "forfeit",
    engine.KEPT: "keep",
    engine.PASSED: "pass",
    engine.RESHUFFLED: "reshuffle",
}
_NO_CARDS = Hand()
_new = tuple.__new__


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
        top, suit, seen = DECK[after.top], SUITS[after.suit], self.seen
        owed, clockwise = after.penalty and engine.owed(after), after.direction == 1
        for kind, seat, cards in log:
            # `_new` is as `Event(...)`, which is too slow for a tournament's millions.
            if kind == engine.PLAYED:
                self.pile.append(top)
                self.counts[seat] -= 1
                play = _new(Event, ("play", seat, top, top, suit, owed, clockwise, _NO_CARDS))
                for events in seen:
                    events.append(play)
                continue
            card, returned = None, _NO_CARDS
            if kind == engine.RESHUFFLED:
                returned = Hand.from_mask(cards)
                del self.pile[:-1]
            elif cards:
                card = DECK[cards.bit_length() - 1]
                self.counts[seat] += 1
            own = _new(Event, (KINDS[kind], seat, card, top, suit, owed, clockwise, returned))
            public, own_events = own.seen_by_others(), seen[seat]
            for events in seen:
                if events is own_events:
                    events.append(own)
                elif public:
                    events.append(public)
