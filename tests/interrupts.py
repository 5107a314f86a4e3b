"""Ctrl-C at a chosen point of a call, whatever the machine's speed."""

import gc
import sys
from itertools import count


def interrupted(call, at_line):
    """Press Ctrl-C at the call's nth line. `False` if the call ends before it has run so many."""
    lines, before = count(), sys.gettrace()
    pressed = False

    def trace(frame, event, _):
        nonlocal pressed
        if event == "line" and next(lines) == at_line:
            pressed = True
            raise KeyboardInterrupt
        return trace

    gc.disable()  # Python ignores whatever a finalizer raises
    sys.settrace(trace)
    try:
        call()
    except KeyboardInterrupt:
        return True
    finally:
        sys.settrace(before)
        gc.enable()
    assert not pressed, "Ctrl-C was swallowed"
    return False
