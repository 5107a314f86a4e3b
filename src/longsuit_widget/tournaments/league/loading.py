"""What a bot's process runs: it loads a baseline or a hand-in, and names the student's lines."""

import os
from collections.abc import Iterable
from pathlib import Path

from longsuit_widget import bots
from longsuit_widget.bots.runner.child import Child
from longsuit_widget.bots.runner.lines import Line
from longsuit_widget.bots.runner.messages import Failed
from longsuit_widget.bots.runner.printing import printable


def main() -> None:
    Child(HandIn(Path(os.environ["LONGSUIT_HOME"]))).serve()


class HandIn:
    """A student's files, as copied to `files` in a folder of the bot's own."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self.place = ""
        """The cell that is running."""
        self._folder = home / "files"
        self._lines_above: int | None = 0
        self._cells: dict[str, tuple[str, int | None]] = {}

    def load(self, source: str) -> tuple[bots.Bot | Failed, list[str]]:
        """`source` is the path of a file, or the name of a baseline."""
        if source in bots.__all__:
            return getattr(bots, source)(), []
        from longsuit_widget.tournaments.league.shell import Shell  # a baseline needs no IPython

        return Shell.start(self).load(Path(source))

    def begin_cell(self, place: str, code: str) -> None:
        """IPython counts lines from below a cell's blank lines, and a `%%` magic as it likes."""
        blank = code[: len(code) - len(code.lstrip())].count("\n")
        self.place, self._lines_above = place, None if code.lstrip().startswith("%%") else blank

    def meet_cell(self, filename: str) -> None:
        """Note the name that IPython has made up for the cell that is running."""
        self._cells[filename] = self.place, self._lines_above

    def name_of(self, path: Path) -> str:
        return path.relative_to(self._folder).as_posix()

    def where(self, lines: Iterable[Line], error: BaseException | None = None) -> str:
        """The file or cell, and the line, of the innermost that is the student's."""
        where = next(filter(None, (self._line(each.file, each.number) for each in lines)), "")
        if isinstance(error, SyntaxError) and error.filename and error.lineno:
            if not where and error.filename.startswith("<"):  # the cell never ran
                self.meet_cell(error.filename)
            return self._line(error.filename, error.lineno) or where
        return where

    def _line(self, filename: str, line: int | None) -> str:
        place, above = self._cells.get(filename, ("", 0))
        if Path(filename).is_relative_to(self._folder):
            place = self.name_of(Path(filename))
        if place and line and above is not None:
            place += f", line {above + line}"
        return printable(place)
