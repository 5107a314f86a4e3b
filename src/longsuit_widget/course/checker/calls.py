"""Calling a student's code, which may print, raise, exit or never return.

It runs on a thread, since a function from a notebook may not survive the trip to a process.
"""

import sys
import threading
from collections.abc import Callable
from contextvars import copy_context
from dataclasses import dataclass
from typing import Any

from longsuit_widget.bots.printing import Printout, caught
from longsuit_widget.bots.stopping import Stack, is_setting_up, stack_of, stop

_GLANCES = 20  # at a slow bot, within its time limit
_LONGEST_SETUP = 300.0  # seconds


@dataclass
class Call:
    answer: object = None
    error: BaseException | None = None
    stuck_at: Stack | None = None
    printed: str = ""


def call(
    work: Callable[[], object],
    seconds: float,
    *,
    echo: bool = False,
    tracer: Callable[..., Any] | None = None,
    progress: Callable[[], object] = lambda: None,
) -> Call:
    """Do the work, or stop it after so many seconds. A change in `progress` restarts the clock."""
    outcome, printout = Call(), Printout(echo=echo)

    def run() -> None:
        with caught(printout):
            if tracer:
                sys.settrace(tracer)
            try:
                outcome.answer = work()
            except BaseException as error:
                outcome.error = error

    thread = threading.Thread(target=copy_context().run, args=[run], daemon=True)
    try:
        thread.start()
        stuck_at = _wait_for(thread, seconds, progress)
    finally:
        stop(thread)
    if stuck_at is not None:
        return Call(stuck_at=stuck_at, printed=printout.text)
    outcome.printed = printout.text
    return outcome


def _wait_for(
    thread: threading.Thread, seconds: float, progress: Callable[[], object]
) -> Stack | None:
    """Where it was when its time ran out, if it did. Importing and compiling do not count."""
    step, glances, setup = seconds / _GLANCES, 0, 0.0
    while True:
        before = progress()
        thread.join(min(step, threading.TIMEOUT_MAX))
        if not (stack := stack_of(thread)):
            return None
        if progress() is not before:
            glances = 0
        elif setup < _LONGEST_SETUP and is_setting_up(stack):
            setup += step
        elif (glances := glances + 1) == _GLANCES:
            return stack
