"""What a screen may show of the guest bots' faults and prints, which can name their cards."""

import re
import reprlib
import textwrap
from collections import deque
from typing import NamedTuple

from longsuit_widget.bots.runner import Fault
from longsuit_widget.bots.runner.calls import summary_of
from longsuit_widget.game import Move
from longsuit_widget.table.frames.shapes import PrintData

_MOST_CALLS = 1000
MOST_LETTERS_SHOWN = 4000  # Every frame carries them.
_COLOURS = re.compile(r"\x1b\[[0-9;]*m")
_SECRET = (
    r"<View of [^>]*(?:>[SHCD]\b[^>]*)*>|(?:Card|Move|Suit|Hand)\('[^']*'\)"
    r"|\b(?:10|[2-9AJQKT])(?:,? | of )?(?:[SHCD]\b(?:>[SHCD])?|[♠♥♣♦])|[♠♥♣♦]"
    # In lower case, "as" and "ad" are cards only when they are quoted.
    r"|(?i:\b(?:10|[2-9jqk])[shcd]\b(?:>[shcd])?|'(?:[at]?[shcd]|10|[2-9ajqk])')"
    r"|(?i:\b(?:\w+ of )?(?:spades|hearts|clubs|diamonds)\b)"
    r"|\b(?:(?<!\d\.)\d{5,}|0b[01]+|0x[0-9a-f]+)\b"  # a hand as a mask, but no decimal places
)
# A whole run becomes one mark, since even its length can say how many cards play.
_SECRETS = re.compile(rf"(?:{_SECRET})(?:(?:[\s,']|naming)*(?:{_SECRET}))*(?:,(?=\)))?")


def public_problem(fault: Fault) -> str:
    """What went wrong, in words that are fit for the bot's opponents."""
    match fault:
        case Fault("raised", error=BaseException() as error):
            problem = f"raised {summary_of(error)}"
        case Fault("illegal", answer=Move() as move):
            attempt = "play a card" if move.card else move.code
            problem = f"tried to {attempt} when that is not a legal move"
        case Fault(answer=None):
            problem = "answered None, which is not a move"
        case Fault(answer=str() as text):
            problem = f"answered {reprlib.repr(_public(text))}, which is not a move"
        case Fault(answer=other):
            problem = f"answered with a value of type {type(other).__name__}, which is not a move"
    return _public(problem)


def _public(text: str) -> str:
    return textwrap.shorten(blanked(readable(text[:2000])), 200, placeholder=" …")


def readable(text: str) -> str:
    """Without half an emoji, which cannot be sent."""
    return text.encode(errors="replace").decode()


def blanked(text: str) -> str:
    """With a mark for whatever reads as cards. It stops accidents, not a bot that would tell."""
    return _SECRETS.sub("[hidden]", text)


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
