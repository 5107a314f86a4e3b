"""A sitting as far as it outlives its kernel, and its stored form. See docs/formats.md."""

from typing import Annotated, NamedTuple, Self

import msgspec

from longsuit_widget.game import Match, record
from longsuit_widget.table.play.arrangement import Arrangement, Chairs, all_chairs, taken
from longsuit_widget.table.play.makers import Stint


class _Header(msgspec.Struct, forbid_unknown_fields=True):
    arrangement: Arrangement
    deals: Annotated[int, msgspec.Meta(ge=0, lt=2**62)]
    seated: Chairs
    entries: int
    """How many rows of `moves` hold the match, so that a lost one is noticed."""
    unrated: bool = False
    given: bool = False
    stints: tuple[Stint, ...] = ()


class Snapshot(NamedTuple):
    arrangement: Arrangement
    deals: int
    seated: Chairs
    """The chairs as they were taken at the deal."""
    match: Match | None
    unrated: bool = False
    given: bool = False
    stints: tuple[Stint, ...] = ()

    @property
    def unfinished(self) -> bool:
        return self.match is not None and not self.match.over

    def header(self, entries: int) -> bytes:
        """Encode everything but the match."""
        arrangement, deals, seated, _, unrated, given, stints = self
        return msgspec.json.encode(
            _Header(arrangement, deals, seated, entries, unrated, given, stints)
        )

    @classmethod
    def decode(cls, header: bytes, entries: list[bytes]) -> Self | None:
        """Put a header and its match together again. `None` if either is damaged."""
        try:
            head = msgspec.json.decode(header, type=_Header)
            seated = all_chairs(head.seated)
            match = Match.from_json(record.join(*entries)) if entries else None
        except (msgspec.DecodeError, ValueError, TypeError, RecursionError):
            return None
        if head.entries != len(entries) or (match and match.players != len(taken(seated))):
            return None
        return cls(
            head.arrangement, head.deals, seated, match, head.unrated, head.given, head.stints
        )
