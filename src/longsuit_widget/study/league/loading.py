"""Running a hand-in from top to bottom, in the bot's own process, to get `bot` out of it."""

import importlib
import inspect
import signal
import sys
import threading
from pathlib import Path
from traceback import walk_stack
from types import FrameType

from longsuit_widget.bots import Bot
from longsuit_widget.study.league.blame import Blame
from longsuit_widget.study.league.messages import HURRY, Failed
from longsuit_widget.study.league.shell import Shell, set_paths
from longsuit_widget.study.league.source import DEFINES_BOT, NO_BOT, is_notebook, read_cells

_MOST_NOTES = 3


class Loader:
    def __init__(self, path: Path, home: Path, blame: Blame) -> None:
        self._path, self._blame = path, blame
        self._setbacks: list[Failed] = []
        self._fatal: Failed | None = None
        self._shell = Shell.start(blame)
        set_paths(path.parent, home / "packages")
        self._names = self._shell.user_ns
        sys.argv = [str(path)]
        if not is_notebook(path.name):  # it is imported, so its `__main__` block does not run
            self._names.update(__name__="submission", __file__=str(path))
            sys.modules["submission"] = self._shell.user_module

    def load(self) -> Bot | Failed:
        signal.signal(HURRY, self._cut_short)
        threading.excepthook = lambda raised: self._shell.showtraceback(tuple(raised))
        for place, code in read_cells(self._path, self._blame.name_of(self._path)).items():
            self._run(place, code)
        signal.signal(HURRY, signal.SIG_IGN)
        if self._fatal:
            return self._fatal
        if "bot" not in self._names:
            return Failed(NO_BOT)
        bot: Bot = self._names["bot"]
        if inspect.isclass(bot):
            return Failed("`bot` is a class; it must be an instance: `bot = MyBot()`")
        if not callable(bot):
            return Failed(f"`bot` is of type {type(bot).__name__}, not a function of (view, rng)")
        return bot

    def notes(self) -> list[str]:
        """Every reason to doubt that this is the bot that the student meant."""
        notes = [f"{each.where} {each.cause}" for each in self._setbacks if each is not self._fatal]
        if len(notes) > _MOST_NOTES:
            notes[_MOST_NOTES:] = [f"and {len(notes) - _MOST_NOTES} more"]
        bot, (left_by_loop, loop) = self._names.get("bot"), self._shell.set_by_loop
        if loop and bot is left_by_loop:
            notes.append(f"`bot` was last set by a loop in {loop}")
        is_built_in = type(bot).__module__.startswith("longsuit_widget.bots.")
        if is_built_in and not getattr(bot, "weights", None):
            notes.append(f"`bot` is only the built-in {bot!r}")
        return notes

    def _run(self, place: str, code: str) -> None:
        shell, before = self._shell, self._names.get("bot")
        shell.errors, shell.notes = [], []
        self._blame.begin_cell(place, code)
        importlib.invalidate_caches()  # an earlier cell may have written a module
        shell.run_cell(code, store_history=True)
        raised = [
            self._blame.failure(error)
            for error in dict.fromkeys(shell.errors)
            if not (isinstance(error, KeyboardInterrupt) and shell.notes)
        ]
        self._setbacks += [Failed(e.cause, e.where or place) for e in (*shell.notes, *raised)]
        if rebound := self._names.get("bot") is not before:
            self._fatal = None
        # An earlier draft must not play in place of the last, nor half a module for the whole.
        lost_last_bot = shell.errors and not rebound and DEFINES_BOT.search(code)
        if lost_last_bot or (raised and not is_notebook(self._path.name)):
            self._fatal = self._setbacks[-1]

    def _cut_short(self, _: int, frame: FrameType | None) -> None:
        """Notes it here, since the student's code may catch the exception."""
        if where := self._blame.where(walk_stack(frame)):
            self._shell.notes.append(Failed("was cut short at the load limit", where))
            raise KeyboardInterrupt
