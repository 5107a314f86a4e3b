"""All that passes between the referee and a bot's process: typed MessagePack, never a pickle."""

import signal
from typing import IO, Generic, TypeVar

import msgspec

from longsuit_widget.game import Rules

HURRY = getattr(signal, "SIGBREAK", signal.SIGINT)
"""The signal that cuts a cell short. Windows can send no other to a single process."""
_LONGEST = 1_000_000
_encode = msgspec.msgpack.Encoder().encode


class Message(msgspec.Struct, tag=True, array_like=True):
    pass


# From the referee


class Load(Message):
    name: str
    home: bytes
    """A folder of the bot's own, whose `files` are the copy of the hand-in."""
    path: bytes
    """Empty for a baseline."""
    rules: Rules
    luck: int
    """Seeds the bot's generators. No deal can be worked out from it."""


class Turn(Message):
    luck: int | None
    """Given with the first turn of a game."""
    events_known: int
    view: bytes
    """With only the events that the bot has not had."""


# From the bot's process


class Moved(Message):
    code: str


class Failed(Message):
    cause: str
    where: str = ""


class Loaded(Message):
    notes: list[str]
    failed: Failed | None = None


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
