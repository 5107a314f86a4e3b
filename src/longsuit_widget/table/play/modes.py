"""What a screen can be looking at: the game as it stands, an earlier move, a review or a what-if.

A review or a what-if starts with a copy of the switches, and keeps the mode that it was opened
from. Closing it goes back to that mode, so a switch made inside it cannot outlive it.
"""

from dataclasses import dataclass
from typing import NamedTuple

from longsuit_widget.table.play.turns import Place, Turns


class Aids(NamedTuple):
    inspector: bool = False
    hints: bool = False


@dataclass(frozen=True)
class Live:
    aids: Aids


@dataclass(frozen=True)
class Earlier:
    aids: Aids
    place: Place


@dataclass(frozen=True)
class InReview:
    """At a place in a round that is over."""

    aids: Aids
    place: Place
    behind: Live | Earlier


@dataclass(frozen=True)
class WhatIf:
    """One round, played on from a copy of the position at a place. It is never saved or rated."""

    aids: Aids
    place: Place
    behind: Live | Earlier | InReview
    turns: Turns
    retry: bool
    """It is a puzzle, so the other hands stay hidden."""


Mode = Live | Earlier | InReview | WhatIf


def without_what_if(mode: Mode) -> Live | Earlier | InReview:
    return mode.behind if isinstance(mode, WhatIf) else mode


def in_the_game(mode: Mode) -> Live | Earlier:
    """The mode that is left when any what-if and any review have been closed."""
    mode = without_what_if(mode)
    return mode.behind if isinstance(mode, InReview) else mode


def reveals(mode: Mode) -> bool:
    """Whether hidden cards may be sent. This is the only rule for it."""
    if isinstance(mode, WhatIf):
        return mode.aids.inspector and not mode.retry
    return mode.aids.inspector or isinstance(mode, InReview)
