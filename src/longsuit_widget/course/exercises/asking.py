"""Calling a student's function, and putting what goes wrong into words."""

import reprlib
from collections.abc import Callable, Mapping
from functools import partial
from math import isclose
from numbers import Real
from random import Random
from typing import Any, NoReturn, TypeVar

import numpy as np

from longsuit_widget.belief.arrays import Floats
from longsuit_widget.bots import Bot, runner
from longsuit_widget.bots.runner import Fault
from longsuit_widget.bots.runner.printing import Printout
from longsuit_widget.bots.runner.threads import within
from longsuit_widget.course.checker import check
from longsuit_widget.course.checker.diagnosis import explain
from longsuit_widget.course.exercises.verdict import NotYetError
from longsuit_widget.game import View
from longsuit_widget.tournaments.play import tournament

Value = TypeVar("Value")
SECONDS = 10  # for one call. A busy laptop must not fail a right answer: this is for endless loops


def run(function: Any, call: str, *arguments: object) -> Any:
    """Call it with a time limit. `call` is how a message refers to this call."""
    if not callable(function):
        raise NotYetError(
            f"the answer is {reprlib.repr(function)}. Pass the function itself, without calling it."
        )
    view = next((each for each in arguments if isinstance(each, View)), None)
    answer = within(SECONDS, partial(function, *arguments), Printout(echo=True))
    if isinstance(answer, Fault):
        _refuse(answer, call, view)
    return answer


def _refuse(fault: Fault, call: str, view: View | None) -> NoReturn:
    problem, hint, line, error, _ = explain(fault, view, call)
    reason = "\n".join(filter(None, [problem, line and f"At {line}", hint]))
    raise NotYetError(reason, view) from error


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


def read_as(kind: Callable[[Any], Value], answer: object) -> Value | None:
    """The suit or move that an answer names, in any spelling, if it names one."""
    try:
        return kind(answer)
    except ValueError:
        return None


def hint_for(given: float, slips: Mapping[str, float], otherwise: str = "") -> str:
    """The hint for the slip that gives this number, so that no hint is about something else."""
    found = (hint for hint, value in slips.items() if isclose(given, value, rel_tol=0.025))
    return next(found, otherwise)


def require_a_bot(bot: Any, **options: Any) -> None:
    report = check(bot, seconds=SECONDS, **options)
    if not report:
        raise NotYetError("it does not pass check.", report) from report.error


def win_rate(bot: Any, rival: Bot, games: int) -> float:
    """Its share of a tournament's wins, with a time limit on each of its moves."""
    latest: View | None = None
    faults: list[tuple[Fault, View | None]] = []

    def watched(view: View, rng: Random) -> Any:
        nonlocal latest
        latest = view
        if isinstance(answer := runner.ask(bot, view, rng), Fault):
            faults.append((answer, view))
        return answer  # a fault is no move, so it ends the tournament

    entrants = {"your bot": watched, "its rival": rival}
    play = partial(tournament, entrants, games=games, seed=2, workers=1, progress=False)
    result = within(SECONDS, play, Printout(echo=True), progress=lambda: latest)
    if isinstance(result, Fault):
        fault, view = faults[0] if faults else (result, latest)
        _refuse(fault, "in this position it", view)
    return float(result.to_frame()["win_rate"].iloc[0])
