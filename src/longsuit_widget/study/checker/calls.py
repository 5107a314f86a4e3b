"""Calling a bot that may print, raise, exit or never return.

It runs on a thread, since a function from a notebook may not survive the trip to a process.
"""

import ctypes
import io
import sys
import threading
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass
from random import Random
from traceback import walk_stack
from types import FrameType
from typing import Any

from longsuit_widget.bots import Bot
from longsuit_widget.game import View

Stack = list[tuple[FrameType, int]]
"""Frames with their line numbers, innermost first."""

_MOST_PRINTED = 2000
_GLANCES = 20  # at a slow bot, within its time limit
_LONGEST_SETUP = 300.0  # seconds


@dataclass
class Call:
    answer: object = None
    error: BaseException | None = None
    stuck_at: Stack | None = None
    printed: str = ""


class _TimeIsUp(BaseException):
    """Not an `Exception`, so that a bot's own `except Exception` lets it through."""


class _Printout(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(0, _MOST_PRINTED - self.tell())])
        return len(text)


def call(
    bot: Bot, view: View, luck: str, seconds: float, tracer: Callable[..., Any] | None = None
) -> Call:
    outcome, printout = Call(), _Printout()

    def run() -> None:
        rng = Random(luck)
        if tracer:
            sys.settrace(tracer)
        try:
            outcome.answer = bot(view, rng)
        except BaseException as error:
            outcome.error = error

    thread = threading.Thread(target=run, daemon=True)
    with redirect_stdout(printout):
        try:
            thread.start()
            stuck_at = _wait_for(thread, seconds)
        finally:
            _stop(thread)
    if stuck_at is not None:
        outcome = Call(stuck_at=stuck_at)
    outcome.printed = printout.getvalue()
    return outcome


def _wait_for(thread: threading.Thread, seconds: float) -> Stack | None:
    """Where it was when its time ran out, if it did. Importing and compiling do not count."""
    step, glances, setup = seconds / _GLANCES, 0, 0.0
    while True:
        thread.join(min(step, threading.TIMEOUT_MAX))
        frame = sys._current_frames().get(thread.ident or 0)
        if frame is None or not thread.is_alive():
            return None
        stack = list(walk_stack(frame))
        if setup < _LONGEST_SETUP and any(_is_setting_up(each) for each, _ in stack):
            setup += step
        elif (glances := glances + 1) == _GLANCES:
            return stack


def _is_setting_up(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).startswith(("importlib.", "numba."))


def _stop(thread: threading.Thread) -> None:
    """Raise in the thread. One that waits outside Python hears of it only when it comes back."""
    for _ in range(5):
        if not thread.is_alive():
            return
        ident = ctypes.c_ulong(thread.ident or 0)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, ctypes.py_object(_TimeIsUp))
        thread.join(0.05)
