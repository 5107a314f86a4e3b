"""A `View` as a message, and back. Only a view goes in, so no hidden card can."""

from functools import lru_cache
from typing import cast

from longsuit_widget.game import Event, Hand, Rules, View
from longsuit_widget.game.cards import DECK, SUITS
from longsuit_widget.game.moves import MOVES
from longsuit_widget.game.view import EventKind
from longsuit_widget.study.league.messages import PackedEvent, Turn


def pack(view: View, events_known: int, luck: int | None) -> Turn:
    return Turn(
        luck,
        view.seat,
        [card.number for card in view.hand],
        view.suit.number,
        [card.number for card in view.played],
        view.counts,
        view.stock_size,
        view.reshuffles_left,
        view.owed,
        view.clockwise,
        events_known,
        [_pack_event(event) for event in view.history[events_known:]],
        [move.number for move in view.legal_moves],
        view.totals,
    )


def unpack(turn: Turn, rules: Rules, history: tuple[Event, ...]) -> View:
    """`history` is that of the view before."""
    return View(
        rules=rules,
        seat=turn.seat,
        hand=Hand.from_numbers(turn.hand),
        suit=SUITS[turn.suit],
        played=Hand.from_numbers(turn.played),
        counts=turn.counts,
        stock_size=turn.stock_size,
        reshuffles_left=turn.reshuffles_left,
        owed=turn.owed,
        clockwise=turn.clockwise,
        history=history[: turn.events_known] + tuple(map(_unpack_event, turn.events)),
        legal_moves=tuple([MOVES[number] for number in turn.legal_moves]),
        totals=turn.totals,
        result=None,
    )


def _pack_event(event: Event) -> PackedEvent:
    kind, seat, card, top, suit, owed, clockwise, returned = event
    number, mask = card.number if card else None, returned.mask if returned else 0
    return kind, seat, number, top.number, suit.number, owed, clockwise, mask


@lru_cache(5000)
def _unpack_event(packed: PackedEvent) -> Event:
    kind, seat, number, top, suit, owed, clockwise, mask = packed
    card, returned = None if number is None else DECK[number], Hand.from_mask(mask)
    return Event(
        cast(EventKind, kind), seat, card, DECK[top], SUITS[suit], owed, clockwise, returned
    )
