"""All that passes between the referee and a bot's process: typed MessagePack, never a pickle."""

import signal
from collections.abc import Callable
from dataclasses import fields
from types import GenericAlias
from typing import IO, Any, Generic, TypeVar

import msgspec

from longsuit_widget.bots.runner.printing import printable
from longsuit_widget.game import Card, Event, Hand, Move, Rules, View
from longsuit_widget.game.cards import DECK
from longsuit_widget.game.moves import Moves

HURRY = getattr(signal, "SIGBREAK", signal.SIGINT)
"""The signal that cuts a cell short. Windows can send no other to a single process."""
_LONGEST = 1_000_000
_encode = msgspec.msgpack.Encoder(
    enc_hook=lambda each: each.number if isinstance(each, Card) else each.code
).encode


class PipeMessage(msgspec.Struct, tag=True, array_like=True):
    pass


# From the referee


class Load(PipeMessage):
    source: bytes
    """Where the bot is to be found, such as a path."""
    rules: Rules
    luck: int
    """Seeds the bot's generators. No deal can be worked out from it."""


class Turn(PipeMessage):
    luck: int | None
    """Given with the first turn of a game."""
    events_known: int
    view: bytes
    """With only the events that the bot has not had."""


# From the bot's process


class Moved(PipeMessage):
    code: str


class Failed(PipeMessage):
    """A `Fault` in words, which both ends make fit to print."""

    cause: str
    where: str = ""

    def __post_init__(self) -> None:
        self.cause, self.where = printable(self.cause), printable(self.where)


class Loaded(PipeMessage):
    notes: list[str]
    failed: Failed | None = None

    def __post_init__(self) -> None:
        self.notes = [*map(printable, self.notes)]


class Busy(PipeMessage):
    """Sent while an answer is slow to come, because a process that is killed can say no more."""

    where: str = ""
    preparing: bool = False
    """It is importing or compiling, not thinking."""
    flooding: bool = False
    """It has printed a great deal."""


Request = Load | Turn
Reply = Loaded | Moved | Failed | Busy
Incoming = TypeVar("Incoming")


class Channel(Generic[Incoming]):
    """Messages over a pair of pipes, each after its length."""

    def __init__(
        self, reading: IO[bytes], writing: IO[bytes], decoder: "msgspec.msgpack.Decoder[Incoming]"
    ) -> None:
        self._reading, self._writing, self._decode = reading, writing, decoder.decode

    def send(self, message: PipeMessage) -> None:
        body = _encode(message)
        self._writing.write(len(body).to_bytes(4) + body)
        self._writing.flush()

    def receive(self) -> Incoming:
        """Raises `EOFError` if the other side has gone, and `ValueError` if it sent nonsense."""
        length = int.from_bytes(self._read(4))
        if length > _LONGEST:
            raise ValueError("the message is too long")
        try:
            return self._decode(self._read(length))
        except msgspec.DecodeError as error:  # no `ValueError` in older releases
            raise ValueError(str(error)) from None

    def _read(self, size: int) -> bytes:
        if len(data := self._reading.read(size)) < size:
            raise EOFError
        return data


# The rules go once, with `Load`.
_SENT = {field.name: field.type for field in fields(View) if field.name != "rules"}
_FROM_NUMBERS: dict[type, Callable[[Any], object]] = {
    Card: DECK.__getitem__,
    Moves: lambda codes: Moves(map(Move, codes)),
    Hand: Hand.from_numbers,
}
_decode_view = msgspec.msgpack.Decoder(
    GenericAlias(tuple, tuple(_SENT.values())),
    dec_hook=lambda kind, numbers: _FROM_NUMBERS[kind](numbers),
).decode


def pack(view: View, events_known: int, luck: int | None) -> Turn:
    """A view as a message. Nothing else goes in, so no hidden card can."""
    news = vars(view) | {"history": view.history[events_known:]}
    return Turn(luck, events_known, _encode([news[name] for name in _SENT]))


def unpack(turn: Turn, rules: Rules, history: tuple[Event, ...]) -> View:
    """The view in a message. `history` is that of the view before."""
    view = object.__new__(View)  # a league makes millions, and a frozen `__init__` is slow
    parts = vars(view)
    parts["rules"] = rules
    parts.update(zip(_SENT, _decode_view(turn.view), strict=True))
    parts["history"] = history[: turn.events_known] + parts["history"]
    return view
