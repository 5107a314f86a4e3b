"""All that passes between the referee and a bot's process: typed MessagePack, never a pickle."""

from typing import IO, Generic, TypeVar

import msgspec

from longsuit_widget.game import Rules

_LONGEST = 1_000_000
_encode = msgspec.msgpack.Encoder().encode

PackedEvent = tuple[str, int, int | None, int, int, int, bool, int]


class Message(msgspec.Struct, tag=True, array_like=True):
    pass


# From the referee


class Load(Message):
    name: str
    path: bytes | None
    rules: Rules
    luck: int
    """Seeds the bot's generators. No deal can be worked out from it."""
    load_limit: float


class Turn(Message):
    """A `View`, with cards as their numbers and only the events that the bot has not had."""

    luck: int | None
    """Given with the first turn of a game."""
    seat: int
    hand: list[int]
    suit: int
    played: list[int]
    counts: tuple[int, ...]
    stock_size: int
    reshuffles_left: int
    owed: int
    clockwise: bool
    events_known: int
    events: list[PackedEvent]
    legal_moves: list[int]
    totals: tuple[int, ...]


# From the bot's process


class Loaded(Message):
    notes: list[str]


class Moved(Message):
    code: str


class Failed(Message):
    cause: str
    where: str = ""


class Busy(Message):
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

    def send(self, message: Message) -> None:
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
