"""Turn a `View` into the round of a frame. Only `hands` can let a hidden card in."""

from collections.abc import Sequence
from typing import cast

from longsuit_widget.bots.heuristics import suit_length
from longsuit_widget.game import Event, Hand, Result, Suit, View, engine
from longsuit_widget.table.frames.shapes import (
    AnimatedKind,
    BlameData,
    GameEventData,
    PrintData,
    ResultData,
    RoundData,
    SeatData,
    StandingData,
)


def animated(view: View) -> list[Event]:
    """The events that move something. Every seat counts the same ones."""
    return [event for event in view.history if event.kind != "keep"]


def round_frame(
    view: View,
    *,
    deal: int,
    events_shown: int,
    turn: int,
    seats: list[SeatData],
    standing: StandingData,
    fault: str | None,
    prints: list[PrintData] | None,
    blame: BlameData | None,
    thinking: bool,
    hands: Sequence[Hand] | None,
) -> RoundData:
    events = animated(view)
    return RoundData(
        deal=deal,
        rules=view.rules,
        seats=seats,
        viewer=view.seat,
        hand=codes(view.hand),
        counts=view.counts,
        pile=codes(view.played),
        suit=view.suit,
        stock=view.stock_size,
        owed=view.owed,
        clockwise=view.clockwise,
        turn=None if view.result else turn,
        moves=[move.code for move in view.legal_moves],
        longest_suit=max(Suit, key=lambda suit: suit_length(view.hand.mask, suit.number)),
        event_count=len(events),
        events=[_event(event) for event in events[events_shown:]],
        last_event=_event(events[-1]) if events else None,
        result=_result(view.result) if view.result else None,
        standing=standing,
        fault=fault,
        prints=prints,
        blame=blame,
        thinking=thinking,
        hands=None if hands is None else [codes(hand) for hand in hands],
    )


def codes(cards: Hand) -> list[str]:
    return [card.code for card in cards]


def _event(event: Event) -> GameEventData:
    kind, card = cast(AnimatedKind, event.kind), event.card.code if event.card else None
    return GameEventData(kind, event.seat, card, event.suit, event.owed, event.clockwise)


def _result(result: Result) -> ResultData:
    points = [[engine.points(1 << card.number) for card in hand] for hand in result.hands]
    return ResultData(result.winners, result.blocked, list(map(codes, result.hands)), points)
