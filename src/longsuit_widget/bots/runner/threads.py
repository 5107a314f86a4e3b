"""Running a stranger's code on a thread, and stopping it, which Python has no ordinary way to do.

A function from a notebook may not survive the trip to a process, but it can always have a thread.
"""

import ctypes
import sys
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from threading import TIMEOUT_MAX, Lock, Thread
from traceback import walk_stack
from typing import TypeVar

from longsuit_widget.bots.runner.calls import Fault, Stopped, fault_of
from longsuit_widget.bots.runner.lines import Stack, own_lines
from longsuit_widget.bots.runner.printing import Printout, caught

Answer = TypeVar("Answer")

_GLANCES = 20  # at slow work, within its time limit
_LONGEST_SETUP = 300.0  # seconds


def in_background(work: Callable[[], None], then: Callable[[], None]) -> Callable[[], None]:
    """Start the work, and return what stops it. `then` follows work that was not stopped."""
    ending = Lock()  # taken by whichever comes first, so that `then` is never cut short

    def run() -> None:
        work()
        if ending.acquire(blocking=False):
            then()

    def stop() -> None:
        if ending.acquire(blocking=False):
            _stop(thread)

    thread = _thread_for(run)
    thread.start()
    return stop


def within(
    seconds: float,
    work: Callable[[], Answer],
    printout: Printout,
    progress: Callable[[], object] = lambda: None,
) -> Answer | Fault:
    """Wait for the work, or stop it after so long. A change in `progress` restarts the clock."""
    answers: list[Answer | Fault] = []

    def run() -> None:
        with caught(printout):
            try:
                answers.append(work())
            except BaseException as error:
                answers.append(fault_of(error))

    thread = _thread_for(partial(copy_context().run, run))
    try:
        thread.start()
        return _wait_for(thread, seconds, progress) or answers[0]
    finally:
        if thread.is_alive():
            _stop(thread)
            thread.join(0.25)


def stack_of(thread: Thread) -> Stack:
    """Where it is now. Empty once it has ended."""
    frame = sys._current_frames().get(thread.ident or 0)
    return list(walk_stack(frame)) if frame and thread.is_alive() else []


def is_setting_up(stack: Stack) -> bool:
    """It is importing or compiling, which an exception would leave half done for everyone."""
    modules = (str(frame.f_globals.get("__name__")) for frame, _ in stack)
    return any(module.startswith(("importlib.", "numba.")) for module in modules)


def _thread_for(work: Callable[[], None]) -> Thread:
    def run() -> None:
        with suppress(Stopped):
            work()

    return Thread(target=run, name="Long Suit bot", daemon=True)


def _wait_for(thread: Thread, seconds: float, progress: Callable[[], object]) -> Fault | None:
    """A fault if its time runs out. Importing and compiling do not count."""
    step, glances, setup = seconds / _GLANCES, 0, 0.0
    while True:
        before = progress()
        thread.join(min(step, TIMEOUT_MAX))
        if not (stack := stack_of(thread)):
            return None
        if progress() is not before:
            glances = 0
        elif setup < _LONGEST_SETUP and is_setting_up(stack):
            setup += step
        elif (glances := glances + 1) == _GLANCES:
            return Fault("stuck", f"had not answered after {seconds:g} s", lines=own_lines(stack))


def _stop(thread: Thread) -> None:
    """Raise `Stopped` in it until it ends. It may catch that, or be waiting outside Python."""

    def insist() -> None:
        while stack := stack_of(thread):
            if not is_setting_up(stack):
                ident = ctypes.c_ulong(thread.ident or 0)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, ctypes.py_object(Stopped))
            thread.join(0.1)

    Thread(target=insist, name="Long Suit stopper", daemon=True).start()
