"""Running a bot in a process of its own, within limits. This is the referee's end."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple, NoReturn, TypeVar

import msgspec

from longsuit_widget.bots.runner.messages import (
    Busy,
    Channel,
    Failed,
    Load,
    Loaded,
    Moved,
    Reply,
    Request,
    pack,
)
from longsuit_widget.bots.runner.process_tree import ProcessTree, Usage, charge
from longsuit_widget.game import Move, Rules, View

Answer = TypeVar("Answer", Loaded, Moved)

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
_NONSENSE = "wrote nonsense to the referee"
_NOT_BUSY = Busy()
_INTERRUPT = getattr(signal, "CTRL_BREAK_EVENT", signal.SIGINT)  # it arrives as `HURRY`


class ProcessLimits(NamedTuple):
    move_seconds: float
    load_seconds: float
    """After these it is told to hurry, and after twice as many it is ended."""
    megabytes: int
    """For the process and those that it starts."""


class _Look(NamedTuple):
    request: Request | None
    at: float
    usage: Usage


class OutError(Exception):
    """The process has been ended, for its `failure` or by `stop`."""


class BotProcess:
    """Runs `program`, which is Python that calls `Child.serve`.

    One thread asks for moves and blocks on the answer, and another calls `watch`. Ending the
    process is what frees the first thread, so no pipe needs a timeout.
    """

    def __init__(self, program: str, limits: ProcessLimits, environment: Mapping[str, str]) -> None:
        self.failure: Failed | None = None
        self.notes: list[str] = []
        self.view: View | None = None
        """The last position that it was given."""
        self._limits = limits
        self._ending = threading.Lock()
        self._ended = False

        self._request: Request | None = None
        self._unsent_luck: int | None = 0
        self._busy = _NOT_BUSY
        self._last_look: _Look | None = None
        self._thinking = self._preparing = 0.0
        self._hurry_at = limits.load_seconds
        self._moves, self._seconds_moving = 0, 0.0

        # -P keeps the working folder, which may be the students', off the import path.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", program],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, **_ENVIRONMENT, **environment},
            # Ctrl-C is for the referee alone, or it would look like every bot's failure.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert self._process.stdout
        assert self._process.stdin
        self._channel: Channel[Reply] = Channel(
            self._process.stdout, self._process.stdin, msgspec.msgpack.Decoder(Reply)
        )
        self._tree = ProcessTree(self._process.pid)

    # For the thread that plays

    def load(self, source: str, rules: Rules, luck: int) -> None:
        """Have it load the bot. Like `ask`, this raises `OutError` if the bot fails."""
        loaded = self._exchange(Load(os.fsencode(source), rules, luck), Loaded)
        self.notes += loaded.notes
        if loaded.failed:
            self.disqualify(loaded.failed.cause, loaded.failed.where)
        self._tree.look_for_members()

    def reseed(self, luck: int) -> None:
        """Seed its generators before its next move."""
        self._unsent_luck = luck

    def ask(self, view: View) -> Move:
        """Its move, which is legal."""
        start, known = time.perf_counter(), self.view.history if self.view else ()
        events_known = len(known) if view.history[: len(known)] == known else 0
        turn = pack(view, events_known, self._unsent_luck)
        self.view, self._unsent_luck = view, None
        code = self._exchange(turn, Moved).code
        if code not in view.legal_moves:  # a bot can tamper with the other end's check
            self.disqualify(_NONSENSE)
        self._moves += 1
        self._seconds_moving += time.perf_counter() - start
        return Move(code)

    def disqualify(self, cause: str, where: str = "") -> NoReturn:
        self._end(cause, where)
        raise OutError

    def _exchange(self, request: Request, expected: type[Answer]) -> Answer:
        self._busy, self._request = _NOT_BUSY, request
        try:
            self._channel.send(request)
            while isinstance(reply := self._channel.receive(), Busy):
                self._busy = reply
        except (EOFError, OSError):
            self.disqualify(self._how_it_ended(), self._busy.where)
        except ValueError:
            self.disqualify(_NONSENSE)
        finally:
            self._request = None
        if isinstance(reply, Failed):
            self.disqualify(reply.cause, reply.where)
        if not isinstance(reply, expected):
            self.disqualify(_NONSENSE)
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
            self._tree.look_for_members()
        if self._process.poll() is not None:  # a process that it started may hold the pipe open
            self._end(self._how_it_ended(), self._busy.where)
            return
        request, busy = self._request, self._busy  # once: the other thread changes them
        now, usage = time.monotonic(), self._tree.usage()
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
            self._hurry_at = self._preparing + self._limits.load_seconds / 10
            with suppress(OSError):
                self._process.send_signal(_INTERRUPT)
        if cause := self._broken_limit(usage):
            self._end(f"printed without end, and {cause}" if busy.flooding else cause, busy.where)

    def _broken_limit(self, usage: Usage) -> str | None:
        limits = self._limits
        if usage.megabytes > limits.megabytes:
            return f"used more than {limits.megabytes:,} MB of memory"
        if self._thinking > limits.move_seconds:
            return f"took more than {limits.move_seconds:g} s over a move"
        if self._preparing > 2 * limits.load_seconds:
            return f"was still loading at twice the limit of {limits.load_seconds:g} s"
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
                    self.failure = Failed(cause, where)
                self._tree.end()
                self._ended = True
