"""A thread in the bot's process that tells the referee what a slow bot is doing."""

import io
import os
import sys
import threading
import time
from contextlib import suppress

from longsuit_widget.bots.runner.threads import is_setting_up, stack_of
from longsuit_widget.tournaments.league.blame import Blame
from longsuit_widget.tournaments.league.family import Family
from longsuit_widget.tournaments.league.messages import Busy, Channel, Message, Request

_PAUSE = 0.1
_FLOOD = 20_000  # bytes printed over one request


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
        Family(os.getpid()).end()

    def _status(self) -> Busy:
        stack = stack_of(threading.main_thread())
        return Busy(self._blame.where(stack), is_setting_up(stack), self._sink.count > _FLOOD)
