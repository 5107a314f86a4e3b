"""Finding the line of the bot's own source that is to blame."""

import linecache
import pickle
import random
import sys
import traceback
from collections.abc import Callable, Iterable
from types import FrameType
from typing import Any, NamedTuple

import numpy as np

from longsuit_widget.bots.own_code import is_own_file


class Line(NamedTuple):
    function: str
    number: int
    text: str

    def __str__(self) -> str:
        return f"line {self.number}, in {self.function}" + (f": {self.text}" if self.text else "")


def own_line(stack: Iterable[tuple[FrameType, int]]) -> Line | None:
    """The first that is not in a library."""
    return next((_line(frame, number) for frame, number in stack if _is_own(frame)), None)


def line_that_raised(error: BaseException) -> Line | None:
    return own_line(reversed([*traceback.walk_tb(error.__traceback__)]))


def variable_for(value: object) -> str | None:
    """What the user's code, which called us, calls this. IPython's `_` and `_3` soon change."""
    frame = next((each for each, _ in traceback.walk_stack(sys._getframe()) if _is_own(each)), None)
    variables = {**frame.f_globals, **frame.f_locals} if frame else {}
    names = [name for name, each in variables.items() if each is value and name[:1] != "_"]
    own_name = getattr(value, "__name__", None)
    return own_name if own_name in names else next(iter(names), None)


def _is_own(frame: FrameType) -> bool:
    # Code that a library writes for itself, such as a dataclass's methods, has no file to tell by.
    written_for = frame.f_globals.get("__file__") if frame.f_code.co_filename == "<string>" else ""
    return is_own_file(str(written_for or frame.f_code.co_filename))


def _line(frame: FrameType, number: int) -> Line:
    text = linecache.getline(frame.f_code.co_filename, number, frame.f_globals)
    return Line(frame.f_code.co_name, number, text.strip())


def _shared_luck() -> dict[str, object]:
    """The state of the generators that all code shares, by the module that has each."""
    numpy_state = np.random.get_state(legacy=False)
    return {"random": random.getstate(), "numpy.random": pickle.dumps(numpy_state)}


class LastLine:
    """A tracer that notes the line at which the bot returned."""

    line: Line | None = None

    def __call__(self, frame: FrameType, event: str, _: object) -> Callable[..., Any] | None:
        if not _is_own(frame):
            return None
        frame.f_trace_lines = False
        if event == "return":
            self.line = _line(frame, frame.f_lineno)
        return self


class LuckyLine:
    """A tracer that notes the first line to use a shared generator, and which."""

    line: Line | None = None
    module = ""

    def __init__(self) -> None:
        self._luck = _shared_luck()

    def __call__(self, frame: FrameType, event: str, _: object) -> Callable[..., Any] | None:
        if self.module or not _is_own(frame):
            return None
        used = [name for name, state in _shared_luck().items() if state != self._luck[name]]
        if used:
            self.module = used[0]
        else:
            self.line = _line(frame, frame.f_lineno)
        return self
