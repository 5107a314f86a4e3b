"""Letting compiled code call plain functions and methods, as parts of itself.

Left alone, Numba optimises every function together with all that it calls, and makes machine code
of the lot, so a function ten calls deep is worked over ten times. A part is only translated.
Optimising and machine code are left to the function that Python calls, which halves the wait.
"""

# mypy: allow-untyped-calls, allow-untyped-decorators

from collections.abc import Callable
from functools import wraps
from typing import Any

from numba import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.extending import overload, overload_method


class _Unfinished(JITCodeLibrary):
    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _PartCompiler(Compiler):
    def compile_extra(self, func: Any) -> Any:
        context = self.state.targetctx
        self.state.library = _Unfinished(context.codegen(), func.__qualname__)
        # Numba files a part under its executable, which must be a built-in but is never called.
        self.state.targetctx = context.subtarget(get_executable=lambda *_: object().__sizeof__)
        return super().compile_extra(func)


_OPTIONS: Any = {"error_model": "numpy", "no_cfunc_wrapper": True, "pipeline_class": _PartCompiler}
KNOWN: set[object] = set()  # the functions, and names of methods, that compiled code can call


def add(function: Callable[..., Any], body: Any = None, **options: Any) -> None:
    """Let compiled code call the function, and run `body` for it if that is given."""
    if function in KNOWN:
        return
    KNOWN.add(function)
    overload(function, jit_options=_OPTIONS | options, strict=False)(lambda *_: body or function)
    if "." in function.__qualname__ and function.__name__ not in KNOWN:
        KNOWN.add(function.__name__)
        _add_method(function)


def method_of(owner: type, name: str) -> Any:
    """A decorator like Numba's `overload_method`, whose result is compiled as a part."""
    options: Any = {"jit_options": _OPTIONS, "strict": False}
    return overload_method(owner, name, **options)


def _add_method(example: Callable[..., Any]) -> None:
    """Let compiled code call each named tuple's method of this name, with these parameters.

    The tuple's class is part of its type, so which method runs is settled in compiling.
    """

    @method_of(types.BaseNamedTuple, example.__name__)
    @wraps(example)
    def method(self: Any, *arguments: Any) -> Any:
        return getattr(self.instance_class, example.__name__, None)
