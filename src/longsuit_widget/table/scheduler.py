"""What a host lends to a table's core, which starts no thread of its own."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from typing import Any, Protocol

Action = Callable[[], None]


class Scheduler(Protocol):
    @property
    def lock(self) -> AbstractContextManager[Any]:
        """Held around every change. It must be re-entrant, and with no threads it does nothing."""

    def run_guest(self, work: Action, then: Action) -> Action:
        """Do a guest bot's work, which may never end, and `then` report. Returns what stops it."""

    def start(self, work: Iterator[None]) -> None:
        """Step this to its end, later on and without the lock."""

    def engine_is_ready(self) -> bool:
        """Whether analysis can go beyond its first figures. The first call starts the loading."""

    def wait_until(self, done: Callable[[], bool], seconds: float | None) -> None:
        """Let other work go on, with the lock free, until `done()` or for at most so long."""

    def notify(self) -> None:
        """Tell whatever is waiting that the table has changed."""
