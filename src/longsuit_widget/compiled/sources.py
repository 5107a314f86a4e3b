"""All that a function is compiled from, and a digest that changes whenever any of that does.

It reads the code that is loaded, not the files. Those may have been edited since the import, and
the old rules would then be cached under the name of the new.
"""

import hashlib
from collections.abc import Iterator
from pathlib import Path
from types import CodeType, FunctionType, ModuleType

import numpy as np

from longsuit_widget.compiled import kernels

DIGEST_LENGTH = 12
# Nothing calls the kernels by name, so following the calls would not find them.
_KERNELS = Path(kernels.__file__).read_bytes()


def sources_of(*roots: object) -> list[object]:
    """The functions, code and constants that these functions and named tuples lead to."""
    met: set[object] = set()
    return [source for root in roots for source in _follow(root, met)]


def fingerprint(sources: list[object]) -> str:
    return digest(_KERNELS + "\n".join(map(_describe, sources)).encode())


def digest(text: bytes) -> str:
    return hashlib.sha256(text).hexdigest()[:DIGEST_LENGTH]


def _describe(source: object) -> str:
    if isinstance(source, CodeType):
        return f"{source.co_code.hex()} {source.co_names}"
    if isinstance(source, FunctionType):
        return source.__qualname__
    return repr(source.tolist() if isinstance(source, np.ndarray) else source)


def _follow(value: object, met: set[object]) -> Iterator[object]:
    parts: tuple[object, ...] = ()
    if isinstance(value, int | float | str | tuple | np.ndarray | np.generic | np.dtype):
        yield value
        parts = (type(value),)  # a named tuple has methods
    elif isinstance(value, CodeType):
        yield value
        parts = value.co_consts
    elif isinstance(value, FunctionType) and value not in met and not _is_library(value):
        met.add(value)
        yield value
        parts = (value.__code__, value.__defaults__, *_named_by(value))
    elif isinstance(value, type) and (fields := getattr(value, "_fields", None)) is not None:
        methods = (each for name, each in vars(value).items() if not name.startswith("_"))
        parts = (fields, *methods)
    for part in parts:
        yield from _follow(part, met)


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
