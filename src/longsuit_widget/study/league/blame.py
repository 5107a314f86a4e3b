"""Saying what went wrong in a student's code, and on which of their lines."""

import os
import sys
import traceback
from collections.abc import Iterable
from pathlib import Path
from types import FrameType

from longsuit_widget.study.league.messages import Failed
from longsuit_widget.study.league.text import printable

_LIBRARIES = (str(Path(sys.prefix, "lib")).lower(), str(Path(__file__).parents[2]).lower())


class Blame:
    def __init__(self, path: Path | None) -> None:
        self._folder = f"{path.parent}{os.sep}" if path else None

    def failure(self, error: BaseException) -> Failed:
        where = self.where(reversed([*traceback.walk_tb(error.__traceback__)]))
        if isinstance(error, SyntaxError):
            where = self._line(error.filename or "", error.lineno) or where
        return Failed(printable(_cause(error)), where)

    def where(self, innermost_first: Iterable[tuple[FrameType, int]]) -> str:
        lines = (self._line(frame.f_code.co_filename, line) for frame, line in innermost_first)
        return next(filter(None, lines), "")

    def _line(self, filename: str, line: int | None) -> str:
        # The teacher's environment may itself lie in the folder.
        if not (self._folder and filename.startswith(self._folder)):
            return ""
        if filename.lower().startswith(_LIBRARIES):
            return ""
        return printable(filename.removeprefix(self._folder) + (f", line {line}" if line else ""))


def _cause(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return f"called exit({'' if error.code is None else repr(error.code)})"
    if isinstance(error, MemoryError):
        return "ran out of memory"
    message = error.msg if isinstance(error, SyntaxError) else " ".join(str(error).split())
    return f"raised {type(error).__name__}" + (f": {message}" if message else "")
