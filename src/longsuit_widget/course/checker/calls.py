"""Calling a bot that may print, raise, exit or never return.

It runs on a thread, since a function from a notebook may not survive the trip to a process.
"""

import io
import sys
import threading
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass
from random import Random
from typing import Any

from longsuit_widget.bots import Bot
from longsuit_widget.bots.stopping import Stack, is_setting_up, stack_of, stop
from longsuit_widget.game import View

_MOST_PRINTED = 2000
_GLANCES = 20  # at a slow bot, within its time limit
_LONGEST_SETUP = 300.0  # seconds


@dataclass
class Call:
    answer: object = None
    error: BaseException | None = None
    stuck_at: Stack | None = None
    printed: str = ""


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
            stop(thread)
    if stuck_at is not None:
        outcome = Call(stuck_at=stuck_at)
    outcome.printed = printout.getvalue()
    return outcome


def _wait_for(thread: threading.Thread, seconds: float) -> Stack | None:
    """Where it was when its time ran out, if it did. Importing and compiling do not count."""
    step, glances, setup = seconds / _GLANCES, 0, 0.0
    while True:
        thread.join(min(step, threading.TIMEOUT_MAX))
        if not (stack := stack_of(thread)):
            return None
        if setup < _LONGEST_SETUP and is_setting_up(stack):
            setup += step
        elif (glances := glances + 1) == _GLANCES:
            return stack
