"""The engine and the heuristics, made callable from code that Numba compiles.

Nothing is written twice: the plain functions are registered as they are, and are given a NumPy
record with the fields of `State`. Importing Numba costs seconds and about 100 MB, so nothing
that a table needs imports this module.
"""

import inspect
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

import numpy as np
from numba import types
from numba.extending import intrinsic, overload_method, register_jitable

from longsuit_widget.bots import heuristics
from longsuit_widget.game import Rules, engine, masks
from longsuit_widget.game.state import State

STATE = np.dtype(
    [
        (name, np.bool_ if isinstance(value, bool) else np.int64, np.shape(value))
        for name, value in asdict(State.before_deal(Rules(), players=2)).items()
    ],
    align=True,
)


def as_record(state: State) -> np.void:
    """A copy of the state for compiled code."""
    record: np.void = np.array([tuple(asdict(state).values())], STATE)[0]
    return record


@intrinsic
def _population_count(context: Any, number: Any) -> tuple[Any, Callable[..., Any]]:
    return number(number), lambda context, builder, signature, arguments: builder.ctpop(*arguments)


@overload_method(types.Integer, "bit_count")
def _bit_count(number: Any) -> Callable[..., Any]:
    def count(number: Any) -> Any:
        return _population_count(number)  # type: ignore[call-arg]  # Numba supplies `context`

    return count


for _module in (masks, engine, heuristics):
    for _, _function in inspect.getmembers(_module, inspect.isfunction):
        if _function.__module__ == _module.__name__:
            register_jitable(_function)
