"""What the guest bots of one match have printed, and how much of it the screen may show."""

import re
from collections import deque
from typing import NamedTuple

from longsuit_widget.table.faults import blanked, readable
from longsuit_widget.table.frames.shapes import PrintData

_MOST_CALLS = 1000
MOST_LETTERS_SHOWN = 4000  # Every frame carries them.
_COLOURS = re.compile(r"\x1b\[[0-9;]*m")


class _Call(NamedTuple):
    place: tuple[int, int]
    """The round, and how many moves it had had."""
    seat: int
    text: str
    public: str
    """All that an opponent may read."""


class Prints:
    def __init__(self) -> None:
        self._calls: deque[_Call] = deque(maxlen=_MOST_CALLS)

    def add(self, place: tuple[int, int], seat: int, text: str, *, secret: bool = False) -> None:
        """Note what one call of a bot printed. `secret` if the call itself tells of a card."""
        if text := _COLOURS.sub("", readable(text)).rstrip():
            self._calls.append(_Call(place, seat, text, "" if secret else blanked(text)))

    def shown(self, before: tuple[int, int], *, revealing: bool) -> list[PrintData] | None:
        """The latest from before this place, or `None` if there are none from anywhere.

        Those of earlier rounds have nothing left to hide.
        """
        shown: list[PrintData] = []
        room, any_at_all = MOST_LETTERS_SHOWN, False
        for call in reversed(self._calls):
            text = call.text if revealing or call.place[0] < before[0] else call.public
            any_at_all |= bool(text)
            if text and call.place < before:
                if (room := room - len(text)) < 0 and shown:
                    break
                shown.append(PrintData(call.seat, text))
        return shown[::-1] if any_at_all else None
