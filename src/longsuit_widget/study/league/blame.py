"""Saying what went wrong in a student's code, and on which of their lines."""

import traceback
from collections.abc import Iterable
from pathlib import Path
from types import FrameType

from longsuit_widget.study.league.messages import Failed
from longsuit_widget.study.league.text import printable


class Blame:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.place = ""
        """The cell that is running."""
        self._lines_above: int | None = 0
        self._cells: dict[str, tuple[str, int | None]] = {}

    def begin_cell(self, place: str, code: str) -> None:
        """IPython counts lines from below a cell's blank lines, and a `%%` magic as it likes."""
        blank = code[: len(code) - len(code.lstrip())].count("\n")
        self.place, self._lines_above = place, None if code.lstrip().startswith("%%") else blank

    def meet_cell(self, filename: str) -> None:
        """Note the name that IPython has made up for the cell that is running."""
        self._cells[filename] = self.place, self._lines_above

    def name_of(self, path: Path) -> str:
        return path.relative_to(self._folder).as_posix()

    def failure(self, error: BaseException) -> Failed:
        where = self.where(reversed([*traceback.walk_tb(error.__traceback__)]))
        if isinstance(error, SyntaxError) and error.filename and error.lineno:
            if not where and error.filename.startswith("<"):  # the cell never ran
                self.meet_cell(error.filename)
            where = self._line(error.filename, error.lineno) or where
        return Failed(printable(_cause(error)), where)

    def where(self, innermost_first: Iterable[tuple[FrameType, int]]) -> str:
        lines = (self._line(frame.f_code.co_filename, line) for frame, line in innermost_first)
        return next(filter(None, lines), "")

    def _line(self, filename: str, line: int | None) -> str:
        place, above = self._cells.get(filename, ("", 0))
        if Path(filename).is_relative_to(self._folder):
            place = self.name_of(Path(filename))
        if place and line and above is not None:
            place += f", line {above + line}"
        return printable(place)


def _cause(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return f"called exit({'' if error.code is None else repr(error.code)})"
    if isinstance(error, MemoryError):
        return "ran out of memory"
    message = error.msg if isinstance(error, SyntaxError) else " ".join(str(error).split())
    return f"raised {type(error).__name__}" + (f": {message}" if message else "")
