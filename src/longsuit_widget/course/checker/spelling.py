"""Finding a comparison that can never be true, such as `card.rank == 8`.

A suit or a rank is plain text, to be quick and to be a key, so `==` cannot read other spellings.
"""

import ast
import inspect
import textwrap
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from tokenize import TokenError
from types import FunctionType
from typing import Any

from longsuit_widget.bots.runner.lines import is_own_file
from longsuit_widget.game import Card, Move, Suit
from longsuit_widget.game.cards import read_rank

# How to spell what a thing of this name is compared with.
_SPELLINGS: dict[str, Callable[[Any], str | None]] = {
    "rank": read_rank,
    "suit": lambda text: Suit(text).value,
    "card": lambda text: Card(text).code,
    "top": lambda text: Card(text).code,
    "move": lambda text: Move(text).code,
}


def misspelling_in(function: object) -> str:
    """Advice on the first, in this function or in those of the user's that it calls."""
    for comparison in _comparisons(function, set()):
        left, right = comparison.left, comparison.comparators[0]
        spelling = _SPELLINGS.get(name := _name_of(left))
        parts = getattr(right, "elts", [right])
        values = [part.value for part in parts if isinstance(part, ast.Constant)]
        for value in values:
            with suppress(ValueError):
                if spelling and (code := spelling(value)) and code not in values:
                    kind, place = "card" if name == "top" else name, ast.unparse(comparison)
                    return f"A {kind} never equals {value!r}, so write {code!r} in: {place}"
    return ""


def _name_of(node: ast.expr) -> str:
    """A variable called `rank` or `suit` may well be the user's own number or word."""
    if isinstance(node, ast.Name) and node.id in ("card", "move"):
        return node.id
    return node.attr if isinstance(node, ast.Attribute) else ""


def _comparisons(function: object, met: set[object]) -> Iterator[ast.Compare]:
    if isinstance(function, partial):
        function = function.func
    if not isinstance(function, FunctionType):
        function = inspect.getattr_static(function, "__call__", None)
    if not isinstance(function, FunctionType) or function in met:
        return
    met.add(function)
    code = function.__code__
    if not is_own_file(code.co_filename):
        return
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(code)))
    except (OSError, SyntaxError, TokenError):  # no source, or a lambda in the middle of a line
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Compare):
            yield node
        elif isinstance(node, ast.Name):
            yield from _comparisons(function.__globals__.get(node.id), met)
