"""A `View` as a message, and back. Only a view goes in, so no hidden card can."""

from collections.abc import Callable
from dataclasses import fields
from operator import attrgetter
from types import GenericAlias
from typing import Any

import msgspec

from longsuit_widget.game import Card, Event, Hand, Rules, View
from longsuit_widget.game.cards import DECK
from longsuit_widget.game.moves import MOVES, Moves
from longsuit_widget.tournaments.league.messages import Turn

# The rules go once, with the bot's file.
_SENT = {field.name: field.type for field in fields(View) if field.name != "rules"}
_FROM_NUMBERS: dict[type, Callable[[Any], object]] = {
    Card: DECK.__getitem__,
    Moves: lambda numbers: Moves(map(MOVES.__getitem__, numbers)),
    Hand: Hand.from_numbers,
}
_encode = msgspec.msgpack.Encoder(enc_hook=attrgetter("number")).encode
_decode = msgspec.msgpack.Decoder(
    GenericAlias(tuple, tuple(_SENT.values())),
    dec_hook=lambda kind, numbers: _FROM_NUMBERS[kind](numbers),
).decode


def pack(view: View, events_known: int, luck: int | None) -> Turn:
    news = vars(view) | {"history": view.history[events_known:]}
    return Turn(luck, events_known, _encode([news[name] for name in _SENT]))


def unpack(turn: Turn, rules: Rules, history: tuple[Event, ...]) -> View:
    """`history` is that of the view before."""
    parts = dict(zip(_SENT, _decode(turn.view), strict=True))
    parts["history"] = history[: turn.events_known] + parts["history"]
    return View(rules=rules, **parts)
