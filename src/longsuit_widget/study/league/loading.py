"""Running a student's file, in the bot's own process, to get `bot` out of it."""

import __future__

import _thread
import ast
import builtins
import inspect
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import NoReturn

import longsuit_widget
from longsuit_widget.bots import Bot
from longsuit_widget.study.league import names
from longsuit_widget.study.league.blame import Blame
from longsuit_widget.study.league.messages import Failed
from longsuit_widget.study.league.source import Cell, is_notebook, read_cells
from longsuit_widget.study.league.text import printable

# What students call to try their bot out.
_EXPERIMENTS = ("Table", "tournament", "review", "check")
_DECLARATIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)
_MOST_NOTES = 3


class LoadError(Exception):
    def __init__(self, failed: Failed) -> None:
        self.failed = failed


class _Experiment(BaseException):
    """Abandons a statement that only tries the bot out. `except Exception` does not catch it."""


class _Overdue(BaseException):
    """Abandons a statement that the bot can do without, when time is getting short."""


class _NoShell:
    """Stands in for IPython, so that magics and shell lines do nothing."""

    def __getattr__(self, name: str) -> Callable[..., None]:
        return lambda *_, **__: None


class Loader:
    """Runs a file statement by statement, so that one can be left out and the rest still run."""

    def __init__(self, path: Path, load_limit: float) -> None:
        self.notes: list[str] = []
        """What went wrong without costing the bot its place."""
        self._path, self._blame = path, Blame(path)
        self._patience = load_limit / 2
        self._module = ModuleType("submission")
        self._future_flags = 0
        self._dispensable = False
        self._left_one_out = False
        self._finished = threading.Event()
        self._bot_failure: Failed | None = None

    def load(self) -> Bot:
        cells = [(cell, self._parse(cell)) for cell in self._read()]
        essential = names.behind_bot(
            [each for _, body in cells if isinstance(body, list) for each in body]
        )
        self._prepare_process()
        threading.Thread(target=self._interrupt_when_overdue, daemon=True).start()
        for cell, body in cells:
            if isinstance(body, Failed):
                self._setback(body, sets_bot=names.seems_to_define_bot(cell.code))
                continue
            for statement in body:
                self._run(statement, cell, essential=statement in essential)
        self._finished.set()
        del self.notes[_MOST_NOTES:]
        return self._checked_bot()

    def _read(self) -> list[Cell]:
        try:
            return read_cells(self._path)
        except (OSError, ValueError, SyntaxError) as error:
            kind = "a notebook" if is_notebook(self._path) else "Python in UTF-8"
            raise LoadError(Failed(printable(f"cannot be read as {kind}: {error}"))) from None

    def _parse(self, cell: Cell) -> list[ast.stmt] | Failed:
        try:
            return cell.parse()
        except (SyntaxError, ValueError) as error:
            return self._blame.failure(error)

    def _prepare_process(self) -> None:
        os.chdir(self._path.parent)
        # Last, so that a classmate's random.py or numpy.py never stands in for the library.
        sys.path.append(str(self._path.parent))
        sys.argv = [str(self._path)]
        sys.dont_write_bytecode = True
        self._module.__file__ = str(self._path)
        # Dataclasses look their module up, and what a student pickled refers to `__main__`.
        sys.modules[self._module.__name__] = sys.modules["__main__"] = self._module
        vars(builtins).update(input=_no_input, display=lambda *_, **__: None)
        vars(self._module).update(get_ipython=_NoShell)
        for name in _EXPERIMENTS:
            setattr(longsuit_widget, name, self._only_if_essential(name))
        signal.signal(signal.SIGINT, self._abandon)

    def _only_if_essential(self, name: str) -> Callable[..., object]:
        def call(*arguments: object, **keywords: object) -> object:
            if self._dispensable:
                raise _Experiment
            real = longsuit_widget.__getattr__(name)
            assert callable(real)
            return real(*arguments, **keywords)

        return call

    def _run(self, statement: ast.stmt, cell: Cell, essential: bool) -> None:
        sets_bot = "bot" in names.defined_by(statement) | names.imported_by(statement)
        dispensable = not (essential or isinstance(statement, _DECLARATIONS))
        try:
            code = compile(ast.Module([statement], []), cell.filename, "exec", self._future_flags)
            self._future_flags |= code.co_flags & __future__.annotations.compiler_flag
            try:
                self._dispensable = dispensable
                exec(code, vars(self._module))
            finally:
                self._dispensable = False
        except _Experiment:
            self._left_one_out = True
        except _Overdue as error:
            self._left_one_out = True
            self._note(Failed("was cut short to save time", self._blame.failure(error).where))
        except BaseException as error:
            wants_what_was_left_out = self._left_one_out and isinstance(error, NameError)
            if not (dispensable and wants_what_was_left_out):
                self._setback(self._blame.failure(error), sets_bot)
        else:
            if sets_bot:
                self._bot_failure = None

    def _setback(self, failed: Failed, sets_bot: bool) -> None:
        """A notebook goes on after an error, as its author did. A module does not."""
        if not is_notebook(self._path):
            raise LoadError(failed)
        self._note(failed)
        if sets_bot:  # an earlier draft must not play in place of the last
            self._bot_failure = failed

    def _note(self, failed: Failed) -> None:
        self.notes.append(f"{failed.where} {failed.cause}".strip())

    def _interrupt_when_overdue(self) -> None:
        while not self._finished.wait(0.25):
            if time.process_time() > self._patience:
                _thread.interrupt_main()

    def _abandon(self, *_: object) -> None:
        if self._dispensable:
            self._dispensable = False
            raise _Overdue

    def _checked_bot(self) -> Bot:
        if self._bot_failure:
            raise LoadError(self._bot_failure)
        if not hasattr(self._module, "bot"):
            after = f", after {self.notes[0]}" if self.notes else ""
            raise LoadError(Failed(f"defines nothing named `bot`{after}"))
        bot: Bot = self._module.bot
        if inspect.isclass(bot):
            raise LoadError(Failed("`bot` is a class; it must be an instance: `bot = MyBot()`"))
        if not callable(bot):
            kind = type(bot).__name__
            raise LoadError(Failed(f"`bot` is of type {kind}, not a function of (view, rng)"))
        return bot


def _no_input(prompt: object = "") -> NoReturn:
    raise EOFError("input() was called, and nobody is at the keyboard")
