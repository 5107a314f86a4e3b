"""Running plain functions as machine code. This is the only package that imports Numba.

No rule is written twice: Numba is given the very functions that Python runs, with NumPy records
in place of `State`, `Knowledge` and the networks (see `belief.records`). So those functions keep
to numbers, loops, named tuples and each other.
"""

from collections.abc import Callable
from typing import Any, TypeVar

Returned = TypeVar("Returned")


def run(function: Callable[..., Returned], *arguments: Any) -> Returned:
    """Call the function compiled, along with all that it calls.

    Importing Numba costs a second and about 100 MB, so it is left until the first call.
    """
    from longsuit_widget.compiled import cache

    return cache.call(function, arguments)


def is_cached(function: Callable[..., object]) -> bool:
    """Whether `run` would find this function, which takes no policy, compiled on the disk."""
    from longsuit_widget.compiled import cache

    return cache.has_code(cache.shared_entry_point(function, ()))
