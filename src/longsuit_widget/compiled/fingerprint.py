"""A digest that changes whenever a function would compile differently.

It reads the code that is loaded, not the files. Those may have been edited since the import, and
the old rules would then be cached under the name of the new.
"""

import hashlib
from collections.abc import Iterator
from pathlib import Path
from types import CodeType, FunctionType, ModuleType

import numpy as np

from longsuit_widget.compiled import kernels

LENGTH = 12
# Nothing calls the kernels by name, so following the calls would not find them.
_KERNELS = Path(kernels.__file__).read_bytes()


def fingerprint(function: FunctionType) -> str:
    text = "\n".join(_describe(function, set()))
    return hashlib.sha256(_KERNELS + text.encode()).hexdigest()[:LENGTH]


def _describe(value: object, met: set[FunctionType]) -> Iterator[str]:
    """A constant's value, or a function's code and everything that it names."""
    if isinstance(value, np.ndarray):
        yield repr(value.tolist())
    elif isinstance(value, int | float | str | tuple | np.generic | np.dtype):
        yield repr(value)
    elif isinstance(value, CodeType):
        yield f"{value.co_code.hex()} {value.co_names}"
        for constant in value.co_consts:
            yield from _describe(constant, met)
    elif isinstance(value, FunctionType) and value not in met and not _is_library(value):
        met.add(value)
        for part in (value.__code__, value.__defaults__, *_named_by(value)):
            yield from _describe(part, met)


def _is_library(function: FunctionType) -> bool:
    return function.__module__.startswith(("numpy", "numba"))


def _named_by(function: FunctionType) -> Iterator[object]:
    """The globals that it uses, and what it takes from a module, as in `engine.apply`."""
    names = list(_names_in(function.__code__))
    for name in names:
        value = function.__globals__.get(name)
        if isinstance(value, ModuleType):
            yield from map(vars(value).get, names)
        yield value


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):  # a comprehension
            yield from _names_in(constant)
