"""Stopping a bot that runs on a thread, which Python gives no ordinary way to do."""

import ctypes
import sys
from threading import Thread
from traceback import walk_stack
from types import FrameType

Stack = list[tuple[FrameType, int]]
"""Frames with their line numbers, innermost first."""


def stack_of(thread: Thread) -> Stack:
    """Empty once it has ended."""
    frame = sys._current_frames().get(thread.ident or 0)
    return list(walk_stack(frame)) if frame and thread.is_alive() else []


def is_setting_up(stack: Stack) -> bool:
    """It is importing or compiling, which an exception would leave half done for everyone."""
    modules = (str(frame.f_globals.get("__name__")) for frame, _ in stack)
    return any(module.startswith(("importlib.", "numba.")) for module in modules)


def stop(thread: Thread) -> None:
    """Raise `SystemExit` in it. One that waits outside Python hears only when it comes back."""
    for _ in range(5):
        if not thread.is_alive():
            return
        ident = ctypes.c_ulong(thread.ident or 0)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, ctypes.py_object(SystemExit))
        thread.join(0.05)


def stop_once_set_up(thread: Thread) -> None:
    while is_setting_up(stack_of(thread)):
        thread.join(0.1)
    stop(thread)
