"""Catching what a bot prints, so that it cannot flood a notebook, and making it safe to show.

`contextlib.redirect_stdout` would take the output of every thread, and two threads that use it at
once leave the wrong stream in place.
"""

import sys
import threading
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from typing import Any, TextIO

MOST_LINES, MOST_LETTERS = 20, 2000
CUT = "… The rest of what it prints is left out.\n"
# Controls, undecodable bytes and line separators, then the marks that reorder the text after them.
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
_REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
_LONGEST = 400


class Printout:
    """The start of what was printed. With `echo`, that much is also shown as usual."""

    def __init__(self, *, echo: bool = False) -> None:
        self.text = ""
        self.letters = 0
        """How many were printed, kept or not."""
        self._echo = echo
        self._full = False

    def take(self, text: str) -> str:
        """Keep as much as there is room for, and return what is to be shown."""
        self.letters += len(text)
        if self._full:
            return ""
        whole = self.text + text
        kept = "".join(whole[:MOST_LETTERS].splitlines(keepends=True)[:MOST_LINES])
        if kept != whole:
            self._full = True
            kept += CUT if kept.endswith("\n") else f"\n{CUT}"
        added, self.text = kept[len(self.text) :], kept
        return added if self._echo else ""


_printouts: ContextVar[tuple[Printout, ...]] = ContextVar("printouts", default=())
_lock = threading.Lock()


class _Switch:
    """Stands in for `sys.stdout` or `sys.stderr` while any thread is catching."""

    def __init__(self, stream: TextIO) -> None:
        self.stream = stream
        self.users = 0

    def write(self, text: str) -> int:
        shown = text
        for printout in _printouts.get():
            shown = printout.take(shown)
        if shown and self.stream:
            self.stream.write(shown)
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)


@contextmanager
def caught(printout: Printout) -> Iterator[None]:
    """Give it what this thread prints, to either stream."""
    token = _printouts.set((printout, *_printouts.get()))
    try:
        with _switched("stdout"), _switched("stderr"):
            yield
    finally:
        _printouts.reset(token)


@lru_cache(maxsize=16)
def _switch_for(name: str, stream: TextIO) -> _Switch:
    """Kept after use: Python crashes if it is freed in the middle of another thread's `print`."""
    return _Switch(stream)


@contextmanager
def _switched(name: str) -> Iterator[None]:
    with _lock:
        stream = getattr(sys, name)
        switch = stream if isinstance(stream, _Switch) else _switch_for(name, stream)
        switch.users += 1
        setattr(sys, name, switch)
    try:
        yield
    finally:
        with _lock:
            switch.users -= 1
            if not switch.users and getattr(sys, name) is switch:
                setattr(sys, name, switch.stream)


def announce(notice: str) -> None:
    """Print a notice of our own, which is never taken for the bot's."""
    token = _printouts.set(())
    print(notice, file=sys.stderr, flush=True)
    _printouts.reset(token)


def printable(text: str) -> str:
    """One short line, with whatever a terminal would obey spelt out as an escape."""
    line = "".join(map(_shown, unicodedata.normalize("NFC", text[:_LONGEST])))
    return line + "..." * (len(text) > _LONGEST)


def _shown(character: str) -> str:
    if (
        unicodedata.category(character) in _UNPRINTABLE
        or unicodedata.bidirectional(character) in _REORDERING
    ):
        return ascii(character)[1:-1]
    return character
