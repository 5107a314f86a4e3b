"""A bot's process together with those that it starts: measuring them, and ending them."""

import os
import signal
import sys
from contextlib import suppress
from typing import NamedTuple

import psutil  # type: ignore[import-untyped]


class Usage(NamedTuple):
    seconds: float
    """Of processor time."""
    megabytes: float
    held_up: bool
    """It is known to be waiting for a core or the disk. Only Linux tells."""


class Family:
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
        if sys.platform != "win32":  # the group also holds those whose parent has died
            with suppress(OSError):
                os.killpg(self._head.pid, signal.SIGKILL)
        for member in self._members:
            with suppress(psutil.Error):
                member.kill()
