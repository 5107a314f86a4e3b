"""The thread that does a table's analysis, a moment at a time, for as long as it is wanted."""

import os
import sys
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from threading import RLock, Thread, get_native_id
from typing import Final, NamedTuple

from longsuit_widget.table.frames.findings import Finding, failed
from longsuit_widget.table.insight import loader
from longsuit_widget.table.log import report

NEEDS_ENGINE: Final = None
Steps = Iterator[Finding | None]

_KEPT_JOBS = 24
_BETWEEN_UPDATES = 0.2  # seconds; JupyterLab drops messages that come too fast


class Wish(NamedTuple):
    key: Hashable
    """Wishes with equal keys share their work."""
    start: Callable[[], Steps]


@dataclass(eq=False)
class _Job:
    steps: Steps | None
    latest: Finding | None = None
    needs_engine: bool = False
    shown_at: float = 0.0


class Analyst:
    """A job that is no longer wished for stops, and goes on from there if it is wanted again."""

    def __init__(self, lock: RLock, show: Callable[[str, Finding | None], None]) -> None:
        self._lock = lock
        self._show = show
        self._wanted: dict[str, _Job] = {}
        self._jobs: OrderedDict[Hashable, _Job] = OrderedDict()
        self.thread: Thread | None = None

    def want(self, wishes: Mapping[str, Wish | None]) -> None:
        """By the name of the trait to fill, most urgent first. The caller holds the lock."""
        before, self._wanted = self._wanted, {}
        for name, wish in wishes.items():
            job = wish and self._job_for(wish)
            if job:
                self._wanted[name] = job
            if job is not before.get(name):
                self._show(name, job.latest if job else None)
        if self.thread is None and any(job.steps for job in self._wanted.values()):
            self.thread = Thread(target=self._work, name="Long Suit analyst", daemon=True)
            self.thread.start()

    def _job_for(self, wish: Wish) -> _Job:
        if wish.key not in self._jobs:
            self._jobs[wish.key] = _Job(wish.start())
        self._jobs.move_to_end(wish.key)
        if len(self._jobs) > _KEPT_JOBS:
            self._jobs.popitem(last=False)
        return self._jobs[wish.key]

    def _work(self) -> None:
        if sys.platform == "linux":  # where a thread has a priority of its own
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, get_native_id(), max(10, os.nice(0)))
        while True:
            with self._lock:
                unfinished = [job for job in self._wanted.values() if job.steps]
                if not unfinished:
                    self.thread = None
                    return
            # Everything gets its first figures before anything is refined.
            job = min(unfinished, key=lambda job: job.needs_engine)
            if not job.needs_engine or loader.is_ready(patience=0.02):
                self._advance(job)

    def _advance(self, job: _Job) -> None:
        assert job.steps
        first = job.latest is None
        try:
            result = next(job.steps)
        except StopIteration:
            job.steps = None
        except Exception as error:
            report("Long Suit could not finish an analysis", error)
            job.steps, job.latest = None, job.latest and failed(job.latest)
            with self._lock:  # so that asking again tries again
                self._jobs = OrderedDict(each for each in self._jobs.items() if each[1] is not job)
        else:
            if result is NEEDS_ENGINE:
                job.needs_engine = True
                return
            job.latest = result
        if first or job.steps is None or time.monotonic() > job.shown_at + _BETWEEN_UPDATES:
            job.shown_at = time.monotonic()
            self._publish(job)

    def _publish(self, job: _Job) -> None:
        with self._lock:
            for name in [name for name, wanted in self._wanted.items() if wanted is job]:
                try:
                    self._show(name, job.latest)
                except Exception as error:
                    report(f"An observer of Table.{name} failed", error)
