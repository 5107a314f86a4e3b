"""Compiling the analysis ahead of its use: `python -m longsuit_widget.analysis.warm_up`."""

import os
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from longsuit_widget import compiled
from longsuit_widget.analysis.testbed import Testbed
from longsuit_widget.analysis.trials import try_moves
from longsuit_widget.game import Game

# -P, or a file such as random.py in the working folder would stand in for the library's.
COMMAND = (sys.executable, "-P", "-m", "longsuit_widget.analysis.warm_up")


def load() -> None:
    """Compile in another process, where it cannot hold up the threads of this one."""
    if not compiled.is_cached(try_moves):
        with _one_at_a_time():
            if not compiled.is_cached(try_moves):
                subprocess.run(COMMAND, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    _run_once()


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """The page server names a file for its kernels to queue at, so that only the first compiles.

    SQLite's lock is the same on every system, and is let go if its holder is killed.
    """
    file = os.environ.get("LONGSUIT_COMPILE_LOCK", ":memory:")
    with closing(sqlite3.connect(file, timeout=24 * 3600)) as lock:
        with suppress(sqlite3.OperationalError):  # a full disk has no room for the lock
            lock.execute("BEGIN EXCLUSIVE")
        yield


def _run_once() -> None:
    Testbed(Game(seed=0).view(), seed=0).run(1, [0])


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)
    _run_once()
