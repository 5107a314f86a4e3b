"""A bot's process together with those that it starts: measuring them, and ending them."""

import os
import signal
import sys
from contextlib import suppress
from typing import NamedTuple

import psutil  # type: ignore[import-untyped]

TICK = 0.05
"""Seconds between the referee's looks at each bot."""
_LEAST_SHARE = 1 / 20


class Usage(NamedTuple):
    seconds: float
    """Of processor time."""
    megabytes: float
    held_up: bool
    """It is known to be waiting for a core or the disk. Only Linux tells."""


def charge(elapsed: float, before: Usage, after: Usage) -> float:
    """The seconds that count: those spent computing or asleep, but not waiting for a core."""
    # A far longer gap means that the referee itself was stopped, as when a laptop sleeps.
    elapsed = min(elapsed, 4 * TICK)
    computed = after.seconds - before.seconds
    if computed <= 0 and not after.held_up:
        return elapsed
    # Something always counts, so that every wait ends.
    return min(elapsed, max(computed, elapsed * _LEAST_SHARE))


class ProcessTree:
    def __init__(self, pid: int) -> None:
        self._head = psutil.Process(pid)
        self._members = {self._head}

    def look_for_members(self) -> None:
        """Slow, since it reads the system's whole list of processes."""
        with suppress(psutil.Error):
            self._members = self._members | set(self._head.children(recursive=True))

    def usage(self) -> Usage:
        seconds, size, held_up = 0.0, 0, False
        for member in self._members:
            with suppress(psutil.Error), member.oneshot():
                seconds += sum(member.cpu_times()[:2])
                size += member.memory_info().rss
                held_up |= member.status() in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
        return Usage(seconds, size / 2**20, held_up and psutil.LINUX)

    def end(self) -> None:
        self.look_for_members()
        for member in [*self._members - {self._head}, self._head]:  # which may be this process
            with suppress(psutil.Error, OSError):
                if member is self._head and sys.platform != "win32":
                    os.killpg(member.pid, signal.SIGKILL)  # also those whose parent has died
                member.kill()
