"""Compiling on first use, and keeping the result for as long as the code stays the same."""

# mypy: allow-untyped-calls

import inspect
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, ParamSpec, TypeVar

import numba
from numba.core import event
from numba.core.caching import FunctionCache
from numba.core.registry import cpu_target
from numba.extending import register_jitable

from longsuit_widget.bots.printing import announce
from longsuit_widget.compiled.fingerprint import LENGTH, fingerprint

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")

NOTICE = "Long Suit is compiling its engine. That takes a little while, but only the first time."
_PYTHON = f"py{sys.version_info.major}{sys.version_info.minor}"


class _Cache(FunctionCache):
    """Numba's cache, for which a damaged file or a full disk only means compiling again."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)
        except Exception:  # unpickling a damaged file can raise anything
            self._forget()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        try:
            super().save_overload(sig, data)
        except Exception:
            # Numba writes the index first, so it may now point at some older code's file.
            self._forget()

    def _forget(self) -> None:
        with suppress(OSError):
            Path(self._cache_file._index_path).unlink()

    def has_code(self) -> bool:
        """Whether it holds whole code for this source, this Numba and this processor."""
        file, codegen = self._cache_file, cpu_target.target_context.codegen()
        try:
            return any(file.load(self._index_key(sig, codegen)) for sig, *_ in file._load_index())
        except Exception:
            return False


_CACHES: dict[object, _Cache] = {}


def register(*modules: ModuleType) -> None:
    """Let compiled code call the plain functions of these modules."""
    for module in modules:
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__:
                register_jitable(error_model="numpy")(function)


def entry_point(function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
    """The compiled form of a function that Python calls.

    Numba's cache watches only the entry function's own file, and would miss an edit to the rules.
    But it files its entries by name, so the name is made to depend on all that it calls.
    """
    assert isinstance(function, FunctionType)
    renamed = FunctionType(function.__code__, function.__globals__)
    renamed.__qualname__ = f"{function.__qualname__}_{fingerprint(function)}"
    compiled: Any = numba.njit(nogil=True, error_model="numpy")(renamed)
    with suppress(RuntimeError):  # with nowhere to write, every process compiles for itself
        cache = _CACHES[function] = compiled._cache = _Cache(renamed)
        _remove_older(Path(cache.cache_path), function, renamed.__qualname__)

    @wraps(function)
    def call(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Returned:
        with event.install_listener("numba:compile", _NOTIFIER):
            returned: Returned = compiled(*arguments, **keywords)
        return returned

    return call


def is_cached(entry: Callable[..., object]) -> bool:
    """Whether a call would find this entry point compiled on the disk."""
    cache = _CACHES.get(inspect.unwrap(entry))
    return cache is not None and cache.has_code()


def _remove_older(folder: Path, function: FunctionType, current: str) -> None:
    """Numba would keep the files of every earlier name for ever."""
    name = f"{Path(function.__code__.co_filename).stem}.{function.__qualname__}_{'?' * LENGTH}"
    for file in folder.glob(f"{name}-*.{_PYTHON}.*nb[ic]"):
        if f".{current}-{function.__code__.co_firstlineno}." not in file.name:
            with suppress(OSError):  # another process may have been quicker
                file.unlink()


class _Notifier(event.Listener):
    """Numba reports compiling, but not loading from its cache. Once is enough for a process."""

    told = False

    def on_start(self, event: event.Event) -> None:
        if not self.told:
            announce(NOTICE)
        self.told = True

    def on_end(self, event: event.Event) -> None:
        pass


_NOTIFIER = _Notifier()
