"""What the browser is told about a round. js/src/types.js describes the same shapes.

Every card comes from a `View`, so a hidden one has no way in.
"""

from dataclasses import asdict
from typing import Any, NamedTuple

from longsuit_widget.bots.heuristics import suit_length
from longsuit_widget.game import Event, Hand, Result, Suit, View, engine

Frame = dict[str, Any]


class Seat(NamedTuple):
    chair: int
    name: str
    person: bool


class Standing(NamedTuple):
    """The score sheet of the match."""

    scores: tuple[tuple[int, ...], ...]
    totals: tuple[int, ...]
    dealer: int
    winners: tuple[int, ...]


def animated(view: View) -> list[Event]:
    """The events that move something. Every seat counts the same ones."""
    return [event for event in view.history if event.kind != "keep"]


def round_frame(
    view: View,
    *,
    deal: int,
    events_shown: int,
    turn: int,
    seats: list[Seat],
    standing: Standing,
    fault: str | None,
) -> Frame:
    events = animated(view)
    return {
        "deal": deal,
        "rules": asdict(view.rules),
        "seats": [seat._asdict() for seat in seats],
        "viewer": view.seat,
        "hand": codes(view.hand),
        "counts": view.counts,
        "pile": codes(view.played),
        "suit": view.suit.value,
        "stock": view.stock_size,
        "owed": view.owed,
        "clockwise": view.clockwise,
        "turn": None if view.result else turn,
        "moves": [move.code for move in view.legal_moves],
        "longestSuit": max(Suit, key=lambda suit: suit_length(view.hand.mask, suit.number)).value,
        "eventCount": len(events),
        "events": [_event(event) for event in events[events_shown:]],
        "lastEvent": _event(events[-1]) if events else None,
        "result": view.result and _result(view.result),
        "standing": standing._asdict(),
        "fault": fault,
    }


def codes(cards: Hand) -> list[str]:
    return [card.code for card in cards]


def _event(event: Event) -> Frame:
    return {
        "kind": event.kind,
        "seat": event.seat,
        "card": event.card and event.card.code,
        "suit": event.suit.value,
        "owed": event.owed,
        "clockwise": event.clockwise,
    }


def _result(result: Result) -> Frame:
    return {
        "winners": result.winners,
        "blocked": result.blocked,
        "hands": [codes(hand) for hand in result.hands],
        "points": [[engine.points(1 << card.number) for card in hand] for hand in result.hands],
    }
