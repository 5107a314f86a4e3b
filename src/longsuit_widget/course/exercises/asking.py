"""Calling a student's function, and putting what goes wrong into words."""

import reprlib
from numbers import Real
from typing import Any

import numpy as np

from longsuit_widget.belief.arrays import Floats
from longsuit_widget.course.checker import check
from longsuit_widget.course.checker.diagnosis import summary_of
from longsuit_widget.course.checker.lines import line_that_raised
from longsuit_widget.course.exercises.verdict import NotYetError


def run(function: Any, call: str, *arguments: object) -> Any:
    """`call` is how a message refers to this call."""
    if not callable(function):
        raise NotYetError(
            f"the answer is {reprlib.repr(function)}. Pass the function itself, without calling it."
        )
    try:
        return function(*arguments)
    except (Exception, SystemExit) as error:
        summary, line = summary_of(error), line_that_raised(error)
        raise NotYetError(f"{call} raised {summary}" + (f"\nAt {line}" if line else "")) from error


def ask(function: Any, call: str, *arguments: object) -> Any:
    """As `run`, for a function that has to return something."""
    answer = run(function, call, *arguments)
    if answer is None or answer is ...:
        raise NotYetError(f"{call} returns nothing.")
    return answer


def ask_number(function: Any, call: str, *arguments: object) -> float:
    answer = ask(function, call, *arguments)
    if not isinstance(answer, Real):
        raise NotYetError(f"{call} gave {reprlib.repr(answer)}, which is not a number.")
    return float(answer)


def ask_array(function: Any, call: str, shape: tuple[int, ...], *arguments: object) -> Floats:
    answer = ask(function, call, *arguments)
    try:
        array = np.array(answer, float)
    except (TypeError, ValueError):
        raise NotYetError(f"{call} gave {reprlib.repr(answer)}, which is not numbers.") from None
    if array.shape != shape:
        raise NotYetError(f"{call} gave numbers of shape {array.shape}, and {shape} is wanted.")
    return array


def is_one_of(answer: object, *choices: str) -> bool:
    """Safe for any answer: `in` would trip over an array."""
    code = getattr(answer, "code", answer)
    return isinstance(code, str) and code in choices


def require_a_bot(bot: Any, **options: Any) -> None:
    # A busy laptop must not fail a right answer, so the time limit is only for endless loops.
    report = check(bot, seconds=20, **options)
    if not report:
        raise NotYetError(f"it fails this: report = check({report.name})", report) from report.error
