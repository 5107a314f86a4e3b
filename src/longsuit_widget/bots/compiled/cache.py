"""Compiling on first use, and keeping the result for as long as the source stays the same."""

import hashlib
import inspect
import sys
from collections.abc import Callable
from functools import cache, wraps
from pathlib import Path
from types import FunctionType, ModuleType
from typing import ParamSpec, TypeVar

import numba
from numba.core import event
from numba.extending import register_jitable

import longsuit_widget

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")

NOTICE = "Long Suit is compiling its engine. That takes up to 20 seconds, and only the first time."


def register(*modules: ModuleType) -> None:
    """Let compiled code call the plain functions of these modules."""
    for module in modules:
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__:
                register_jitable(error_model="numpy")(function)


def entry_point(function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
    """The compiled form of a function that Python calls.

    Numba's cache watches only the entry function's own file, and would miss an edit to the rules.
    But it files its entries by name, so the name is made to depend on all the source.
    """
    assert isinstance(function, FunctionType)
    renamed = FunctionType(function.__code__, function.__globals__)
    renamed.__qualname__ = (
        f"{function.__qualname__}_{source_digest(Path(inspect.getfile(function)))}"
    )
    compiled = numba.njit(cache=True, nogil=True, error_model="numpy")(renamed)

    @wraps(function)
    def call(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Returned:
        with event.install_listener("numba:compile", _NOTIFIER):
            returned: Returned = compiled(*arguments, **keywords)
        return returned

    return call


@cache
def source_digest(entry_file: Path) -> str:
    package = Path(longsuit_widget.__file__).parent
    files = [*sorted(package.glob("game/*.py")), *sorted(package.glob("bots/**/*.py")), entry_file]
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]


class _Notifier(event.Listener):
    told = False

    def on_start(self, event: event.Event) -> None:
        if not self.told:
            print(NOTICE, file=sys.stderr, flush=True)
        self.told = True

    def on_end(self, event: event.Event) -> None:
        pass


_NOTIFIER = _Notifier()
