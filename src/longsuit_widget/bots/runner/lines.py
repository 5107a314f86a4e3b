"""Telling the user's own code from Python's, a library's and ours, to find the line to blame."""

import linecache
import re
import sys
import sysconfig
from collections.abc import Iterable
from pathlib import Path
from traceback import walk_stack
from types import FrameType, ModuleType
from typing import NamedTuple

import longsuit_widget

_NOT_OWN = ("<frozen", str(Path(longsuit_widget.__file__).parent), sysconfig.get_path("stdlib"))
_INSTALLED = re.compile(r"[/\\](site|dist)-packages[/\\]")

Stack = Iterable[tuple[FrameType, int]]
"""Frames with their line numbers, innermost first."""


class Line(NamedTuple):
    file: str
    function: str
    number: int
    text: str

    def __str__(self) -> str:
        return f"line {self.number}, in {self.function}" + (f": {self.text}" if self.text else "")


def own_lines(stack: Stack) -> tuple[Line, ...]:
    """Those of its lines that the user wrote."""
    return tuple(line_at(frame, number) for frame, number in stack if is_own_frame(frame))


def line_at(frame: FrameType, number: int) -> Line:
    file = frame.f_code.co_filename
    text = linecache.getline(file, number or 0, frame.f_globals)
    # A comprehension or a lambda goes by the function that it is written in.
    names = [name for name in frame.f_code.co_qualname.split(".") if not name.startswith("<")]
    return Line(file, names[-1] if names else frame.f_code.co_name, number or 0, text.strip())


def variable_for(value: object) -> str | None:
    """What the user's code, which called us, calls this. IPython's `_` and `_3` soon change."""
    frame = next((each for each, _ in walk_stack(sys._getframe()) if is_own_frame(each)), None)
    variables = {**frame.f_globals, **frame.f_locals} if frame else {}
    names = [name for name, each in variables.items() if each is value and name[:1] != "_"]
    own_name = getattr(value, "__name__", None)
    return own_name if own_name in names else next(iter(names), None)


def is_own_file(name: str) -> bool:
    return not (name.startswith(_NOT_OWN) or _INSTALLED.search(name))


def is_own_frame(frame: FrameType) -> bool:
    # Code that a library writes for itself, such as a dataclass's methods, has no file to tell by.
    written_for = frame.f_globals.get("__file__") if frame.f_code.co_filename == "<string>" else ""
    return is_own_file(str(written_for or frame.f_code.co_filename))


def is_own_module(module: object) -> bool:
    """It is the user's file of Python, or a folder of them. A lazy module is not woken to tell."""
    if type(module) is not ModuleType:
        return False
    if file := vars(module).get("__file__"):
        return str(file).endswith(".py") and is_own_file(str(file))
    folders = list(vars(module).get("__path__", ()))
    return bool(folders) and all(map(is_own_file, folders))
