"""Checks on what callers pass, with messages that name the cause."""

import reprlib
from collections.abc import Collection, Iterable, Sequence
from difflib import get_close_matches
from numbers import Integral, Real
from random import Random

import numpy as np


def whole_number(name: str, value: object, lowest: int, highest: int) -> int:
    if type(value) is int or (isinstance(value, Integral) and not isinstance(value, bool)):
        number = int(value)
        if lowest <= number <= highest:
            return number
    raise ValueError(
        f"{name} must be a whole number from {lowest} to {highest}, not {reprlib.repr(value)}"
    )


def is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def true_or_false(name: str, value: object) -> bool:
    if isinstance(value, bool | np.bool_):
        return bool(value)
    raise ValueError(f"{name} must be True or False, not {reprlib.repr(value)}")


def one_of(name: str, value: object, words: Sequence[str]) -> str:
    if isinstance(value, str) and value in words:
        return value
    raise ValueError(f"{name} must be {' or '.join(map(repr, words))}, not {reprlib.repr(value)}")


def check_rng(rng: object) -> None:
    if not isinstance(rng, Random):
        raise TypeError(f"rng must be a random.Random, such as Random(0), not {reprlib.repr(rng)}")


def known_keywords(callee: str, given: Iterable[str], known: Collection[str]) -> None:
    for keyword in given:
        if keyword not in known:
            close = get_close_matches(keyword, known, n=1)
            advice = f"Did you mean {close[0]!r}?" if close else f"It takes {', '.join(known)}."
            raise TypeError(f"{callee}() has no keyword {keyword!r}. {advice}")
