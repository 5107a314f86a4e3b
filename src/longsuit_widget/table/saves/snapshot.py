"""A sitting as far as it outlives its kernel, and its stored form. See docs/formats.md."""

from typing import Annotated, NamedTuple, Self

import msgspec

from longsuit_widget.game import Match
from longsuit_widget.table.play.arrangement import Arrangement, Chairs, taken


class _Stored(msgspec.Struct):
    arrangement: Arrangement
    deals: Annotated[int, msgspec.Meta(ge=0, lt=2**62)]
    seated: Chairs
    match: str | None
    unrated: bool = False
    given: bool = False


class Snapshot(NamedTuple):
    arrangement: Arrangement
    deals: int
    seated: Chairs
    """The chairs as they were taken at the deal."""
    match: Match | None
    unrated: bool = False
    given: bool = False

    @property
    def unfinished(self) -> bool:
        return self.match is not None and not self.match.over

    def encode(self) -> bytes:
        record = self.match.to_json() if self.match else None
        stored = _Stored(
            self.arrangement, self.deals, self.seated, record, self.unrated, self.given
        )
        return msgspec.json.encode(stored)

    @classmethod
    def decode(cls, data: bytes) -> Self | None:
        """`None` if it is damaged."""
        try:
            stored = msgspec.json.decode(data, type=_Stored)
            match = None if stored.match is None else Match.from_json(stored.match)
        except (msgspec.DecodeError, ValueError, TypeError, RecursionError):
            return None
        if match and match.players != len(taken(stored.seated)):
            return None
        return cls(
            stored.arrangement, stored.deals, stored.seated, match, stored.unrated, stored.given
        )
