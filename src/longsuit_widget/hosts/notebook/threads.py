"""What a kernel lends to a table's core: threads for its background work, and its own log."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from logging import LogRecord
from threading import Condition, Event, RLock, Thread, get_native_id

from traitlets.config import Application

from longsuit_widget.analysis import warm_up
from longsuit_widget.bots.runner.threads import in_background
from longsuit_widget.table.log import LOG, report


class Threads:
    run_guest = staticmethod(in_background)

    def __init__(self) -> None:
        self.lock = RLock()  # messages can arrive on another thread than a cell's
        self._changed = Condition(self.lock)

    def start(self, work: Iterator[None]) -> None:
        Thread(target=_step_through, args=[work], name="Long Suit analyst", daemon=True).start()

    def engine_is_ready(self) -> bool:
        """A failure to load counts as ready, and then shows in each analysis."""
        return _engine_loaded().wait(0.02)

    def wait_until(self, done: Callable[[], bool], seconds: float | None) -> None:
        self._changed.wait_for(done, seconds)

    def notify(self) -> None:
        self._changed.notify_all()


def _step_through(work: Iterator[None]) -> None:
    if sys.platform == "linux":  # where a thread has a priority of its own
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, get_native_id(), max(10, os.nice(0)))
    for _ in work:
        pass


@cache
def _engine_loaded() -> Event:
    over = Event()

    def load() -> None:
        try:
            warm_up.load()
        except Exception as error:
            report("Long Suit could not load its compiled engine", error)
        over.set()

    Thread(target=load, name="Long Suit loader", daemon=True).start()
    return over


def _divert_to_the_kernel(record: LogRecord) -> bool:
    """A kernel sends its stderr to the browser. Its own log goes to the server's terminal."""
    if in_kernel := Application.initialized():
        Application.instance().log.handle(record)
    return not in_kernel


LOG.addFilter(_divert_to_the_kernel)
