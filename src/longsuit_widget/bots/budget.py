"""How long a search goes on: so many iterations, or until time is up if that is sooner."""

import time
from collections.abc import Iterator
from numbers import Real

from longsuit_widget.game.arguments import whole_number

LARGEST = 2_000_000


def is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def check(name: str, iterations: int, seconds: float | None, least: int = 1) -> None:
    whole_number(name, iterations, least, LARGEST)
    if seconds is not None and not (is_number(seconds) and seconds > 0):
        raise ValueError(f"seconds must be a number above 0, or None, not {seconds!r}")


def portions(iterations: int, seconds: float | None, size: int) -> Iterator[int]:
    """Compiled code can be neither timed nor interrupted, so it is run a little at a time."""
    iterations = int(iterations)  # each NumPy type of integer would be compiled for afresh
    yield min(size, iterations)
    # The clock starts only now, because the first portion may have had to compile.
    deadline = None if seconds is None else time.monotonic() + seconds
    for done in range(size, iterations, size):
        if deadline is not None and time.monotonic() >= deadline:
            return
        yield min(size, iterations - done)
