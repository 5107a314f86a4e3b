"""The referee's end of a bot's process."""

import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, NoReturn, TypeVar

import msgspec

from longsuit_widget.game import View
from longsuit_widget.study.league.entries import Entry
from longsuit_widget.study.league.family import Family, Usage, charge
from longsuit_widget.study.league.files import copy
from longsuit_widget.study.league.messages import (
    Busy,
    Channel,
    Failed,
    Load,
    Loaded,
    Moved,
    Reply,
    Request,
    Turn,
)
from longsuit_widget.study.league.settings import Settings
from longsuit_widget.study.league.text import printable

Answer = TypeVar("Answer", Loaded, Moved)

_PROGRAM = "from longsuit_widget.study.league.player import main; main()"
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # so that a set of cards has the same order in every run
    "PYTHONUTF8": "1",
    "PYTHONDONTWRITEBYTECODE": "1",
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",  # so that a plot opens no window
    # One core each.
    "JOBLIB_MULTIPROCESSING": "0",
    "LOKY_MAX_CPU_COUNT": "1",
    **{f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "NUMBA")},
}
_HOMES = ("LONGSUIT_HOME", "IPYTHONDIR")
_NOT_BUSY = Busy()
_INTERRUPT = getattr(signal, "CTRL_BREAK_EVENT", signal.SIGINT)  # it arrives as `HURRY`


@dataclass(frozen=True)
class Failure:
    """Why a bot is out. The words are fit to print."""

    entry: Entry
    cause: str
    where: str = ""
    view: View | None = None
    """The position, if it had come to play."""


class _Look(NamedTuple):
    request: Request | None
    at: float
    usage: Usage


class OutError(Exception):
    """The bot is out of the league, or the league has been stopped."""


class Contestant:
    """One thread asks it for moves and blocks on the answer. Another calls `watch`.

    Ending the process is what frees the first thread, so no pipe needs a timeout.
    """

    def __init__(self, entry: Entry, settings: Settings, home: Path) -> None:
        self.entry = entry
        self.failure: Failure | None = None
        self.notes = list(entry.notes)
        self._settings, self._home = settings, home
        self._ending = threading.Lock()
        self._ended = False

        self._request: Request | None = None
        self._view: View | None = None
        self._busy = _NOT_BUSY
        self._last_look: _Look | None = None
        self._thinking = self._preparing = 0.0
        self._hurry_at = settings.load_limit
        self._moves, self._seconds_moving = 0, 0.0

        # -P keeps the working folder, which may be the students', off the import path.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _PROGRAM],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | _ENVIRONMENT | dict.fromkeys(_HOMES, str(home)),
            # Ctrl-C is for the referee alone, or it would look like every bot's failure.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert self._process.stdout
        assert self._process.stdin
        self._channel: Channel[Reply] = Channel(
            self._process.stdout, self._process.stdin, msgspec.msgpack.Decoder(Reply)
        )
        self._family = Family(self._process.pid)

    # For the thread that plays

    def load(self, luck: int) -> None:
        entry, home = self.entry, self._home
        try:
            path = copy(entry.copied, home / "files", entry.code) if entry.code else None
        except OSError as error:
            self.disqualify(f"could not be copied: {error.strerror}")
        load = Load(
            entry.name, bytes(home), bytes(path) if path else b"", self._settings.rules, luck
        )
        loaded = self._ask(load, Loaded)
        self.notes += map(printable, loaded.notes)
        if loaded.failed:
            self.disqualify(loaded.failed.cause, loaded.failed.where)
        self._family.look_for_members()

    def move(self, view: View, turn: Turn) -> str:
        self._view, start = view, time.perf_counter()
        code = self._ask(turn, Moved).code
        self._moves += 1
        self._seconds_moving += time.perf_counter() - start
        return code

    def disqualify(self, cause: str, where: str = "") -> NoReturn:
        self._end(cause, where)
        raise OutError

    def _ask(self, request: Request, expected: type[Answer]) -> Answer:
        self._busy, self._request = _NOT_BUSY, request
        try:
            self._channel.send(request)
            while isinstance(reply := self._channel.receive(), Busy):
                self._busy = reply
        except (EOFError, OSError):
            self.disqualify(self._how_it_ended(), self._busy.where)
        except ValueError:
            self.disqualify("wrote nonsense to the referee")
        finally:
            self._request = None
        if isinstance(reply, Failed):
            self.disqualify(reply.cause, reply.where)
        if not isinstance(reply, expected):
            self.disqualify("wrote nonsense to the referee")
        return reply

    def _how_it_ended(self) -> str:
        try:
            status = self._process.wait(5)
        except subprocess.TimeoutExpired:
            return "closed its connection to the referee"
        if status < 0:
            return f"crashed: {signal.strsignal(-status)}"
        return f"ended its process with exit status {status}"

    # For the thread that watches

    @property
    def pace(self) -> float:
        """Its mean seconds for a move, by the clock."""
        return self._seconds_moving / max(1, self._moves)

    def watch(self, closely: bool) -> None:
        """End it if it has broken a limit. Only a close look covers an idle bot or a new child."""
        if self._ended or not (self._request or closely):
            return
        if self._request and closely:
            self._family.look_for_members()
        if self._process.poll() is not None:  # a process that it started may hold the pipe open
            self._end(self._how_it_ended(), self._busy.where)
            return
        request, busy = self._request, self._busy  # once: the other thread changes them
        now, usage = time.monotonic(), self._family.usage()
        last_look, self._last_look = self._last_look, _Look(request, now, usage)
        if request is None or last_look is None or last_look.request is not request:
            self._thinking = 0
        else:
            seconds = charge(now - last_look.at, last_look.usage, usage)
            if busy.preparing or isinstance(request, Load):
                self._preparing += seconds
            else:
                self._thinking += seconds
        if isinstance(request, Load) and self._preparing > self._hurry_at and busy.where:
            # The cells that follow get a little time, since one of them may define `bot`.
            self._hurry_at = self._preparing + self._settings.load_limit / 10
            with suppress(OSError):
                self._process.send_signal(_INTERRUPT)
        if cause := self._broken_limit(usage):
            self._end(f"printed without end, and {cause}" if busy.flooding else cause, busy.where)

    def _broken_limit(self, usage: Usage) -> str | None:
        limits = self._settings
        if usage.megabytes > limits.memory_limit:
            return f"used more than {limits.memory_limit:,} MB of memory"
        if self._thinking > limits.time_limit:
            return f"took more than {limits.time_limit:g} s over a move"
        if self._preparing > 2 * limits.load_limit:
            return f"was still loading at twice the limit of {limits.load_limit:g} s"
        return None

    def stop(self) -> None:
        """End it through no fault of its own."""
        self._end(None, "")

    def close(self) -> None:
        """Call after `stop`, once no thread is using it."""
        self._process.wait()
        for pipe in filter(None, (self._process.stdin, self._process.stdout)):
            with suppress(OSError):
                pipe.close()

    def _end(self, cause: str | None, where: str) -> None:
        """The first cause stands: whatever follows comes of ending the process."""
        with self._ending:
            if not self._ended:
                if cause is not None:
                    self.failure = Failure(
                        self.entry, printable(cause), printable(where), self._view
                    )
                self._family.end()
                self._ended = True
