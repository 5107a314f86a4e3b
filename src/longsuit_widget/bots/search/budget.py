"""How long a search goes on: so many iterations, or until time is up if that is sooner."""

import math
import time
from collections.abc import Callable, Iterator
from random import Random
from typing import Any

import numpy as np

from longsuit_widget import compiled
from longsuit_widget.belief.knowledge import Knowledge
from longsuit_widget.belief.records import as_record
from longsuit_widget.game.arguments import is_number, whole_number
from longsuit_widget.game.state import State

LARGEST = 2_000_000


def check(name: str, iterations: int, seconds: float | None, least: int = 1) -> None:
    whole_number(name, iterations, least, LARGEST)
    if seconds is not None and not (is_number(seconds) and seconds > 0):
        raise ValueError(f"seconds must be a number above 0, or None, not {seconds!r}")


def compiled_search(
    search: Callable[..., Any], sight: State, known: Knowledge, rng: Random, *settings: Any
) -> Callable[[int], Any]:
    """A function that runs `search(*settings, sight, known, portion, rng)` compiled."""
    position = as_record(sight), as_record(known)
    generator = np.random.default_rng(rng.getrandbits(128))
    return lambda portion: compiled.run(search, *settings, *position, portion, generator)


def portions(iterations: int, seconds: float | None, size: int) -> Iterator[int]:
    """Split a budget into portions, since compiled code can be neither timed nor interrupted."""
    yield 1
    # The clock starts only now, because the first portion may have had to compile.
    deadline = math.inf if seconds is None else time.monotonic() + seconds
    done = 1
    while done < iterations and time.monotonic() < deadline:
        portion = int(min(done, size, iterations - done))  # doubling, so a short limit is kept
        yield portion
        done += portion
