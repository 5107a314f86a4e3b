"""A thread in the bot's process that tells the referee what a slow bot is doing."""

import io
import os
import signal
import sys
import threading
import time
import traceback
from contextlib import suppress
from typing import NoReturn

import psutil  # type: ignore[import-untyped]

from longsuit_widget.study.league.blame import Blame
from longsuit_widget.study.league.messages import Busy, Channel, Message, Request

_PAUSE = 0.1
_FLOOD = 20_000  # bytes printed over one request
_PREPARING = ("importlib._bootstrap", "numba.core.dispatcher")


class _CountingSink(io.RawIOBase):
    """Throws away what is printed."""

    count = 0

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self.count += len(data)
        return len(data)


class Lookout:
    def __init__(self, channel: Channel[Request], blame: Blame) -> None:
        self._channel, self._blame = channel, blame
        self._sink = _CountingSink()
        self._lock = threading.Lock()
        self._working = True
        sys.stdout = sys.stderr = io.TextIOWrapper(
            io.BufferedWriter(self._sink), "utf-8", "replace"
        )
        threading.Thread(target=self._watch, daemon=True).start()

    def begin(self) -> None:
        self._working, self._sink.count = True, 0

    def answer(self, message: Message) -> None:
        with self._lock:
            self._working = False
            self._channel.send(message)

    def _watch(self) -> None:
        """A send fails once the referee has gone, so a bot that hangs does not outlive it."""
        with suppress(OSError):
            while True:
                time.sleep(_PAUSE)
                with self._lock:
                    if self._working:
                        self._channel.send(self._status())
        leave()

    def _status(self) -> Busy:
        frame = sys._current_frames().get(threading.main_thread().ident or 0)
        stack = list(traceback.walk_stack(frame))
        preparing = any(each.f_globals.get("__name__") in _PREPARING for each, _ in stack)
        return Busy(self._blame.where(stack), preparing, self._sink.count > _FLOOD)


def leave() -> NoReturn:
    """End this process and any that it started, without waiting for the bot's threads."""
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            child.kill()
    if sys.platform != "win32" and os.getpgrp() == os.getpid():
        os.killpg(0, signal.SIGKILL)
    os._exit(0)
