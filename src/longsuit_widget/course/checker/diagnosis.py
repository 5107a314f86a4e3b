"""Whether a bot's answer will do and, if not, what went wrong, where, and what usually mends it."""

import inspect
import pickle
import random
import reprlib
import sys
import textwrap
from collections.abc import Callable
from functools import partial
from types import FrameType
from typing import Any, NamedTuple

import numpy as np

from longsuit_widget.bots import Bot, Decision
from longsuit_widget.bots.runner import Fault, ask
from longsuit_widget.bots.runner.lines import Line, is_own_frame, line_at
from longsuit_widget.bots.runner.printing import Printout
from longsuit_widget.bots.runner.threads import within
from longsuit_widget.course.checker import causes
from longsuit_widget.game import Move, View

Tracer = Callable[..., Any]

_FORM = "A bot is a function of two arguments: def my_bot(view, rng)."


class Diagnosis(NamedTuple):
    problem: str
    hint: str
    line: Line | None = None
    error: BaseException | None = None
    printed: str = ""


def diagnose_form(bot: object) -> Diagnosis | None:
    """What is wrong before any move is asked for."""
    if isinstance(bot, type):
        return Diagnosis("It is a class.", f"Make a bot from it: check({bot.__name__}()).")
    if isinstance(bot, Move | Decision):
        return Diagnosis("It is a move.", "Pass the bot itself, without calling it: check(my_bot).")
    if not callable(bot):
        return Diagnosis(f"It is {reprlib.repr(bot)}, which cannot be called.", _FORM)
    if inspect.iscoroutinefunction(bot):
        return Diagnosis("It is an async function.", "Write def in place of async def.")
    try:
        signature = inspect.signature(bot, follow_wrapped=False)
    except ValueError:  # a built-in may not say
        return None
    try:
        signature.bind("view", "rng")
    except TypeError:
        takes = ", ".join(signature.parameters)
        return Diagnosis(f"It takes ({takes}), but is called with (view, rng).", _FORM)
    return None


def diagnose(bot: Bot, view: View, luck: str, seconds: float, repeatable: bool) -> Diagnosis | None:
    """What is wrong with its answer in this position, if anything."""
    moves: list[Move] = []

    def ask_in_full() -> Fault | None:
        """Both calls share a thread, which takes longer to start than most bots do to answer."""
        for _ in range(2 if repeatable and len(view.legal_moves) > 1 else 1):
            if isinstance(answer := ask(bot, view, random.Random(luck)), Fault):
                return answer
            moves.append(answer.move)
        return None

    def ask_traced(tracer: Tracer) -> Decision | Fault:
        sys.settrace(tracer)
        return ask(bot, view, random.Random(luck))

    if fault := within(seconds, ask_in_full, printout := Printout(), lambda: bool(moves)):
        found = explain(fault, view, "It")._replace(printed=printout.text)
        if fault.kind == "stuck":
            return found._replace(hint=found.hint + causes.ONLY_SLOW)
        if fault.kind != "raised":
            # Tracing is slow, so only a further call finds the line that gave the answer.
            again = within(seconds, partial(ask_traced, last := _LastLine()), Printout())
            if isinstance(again, Fault) and again.problem == fault.problem:
                return _at_last_line(found, fault.answer, last.line)
        return found
    if moves[0] == moves[-1]:
        return None
    within(seconds, partial(ask_traced, lucky := _LuckyLine()), Printout())
    return Diagnosis(
        f"Asked twice with the same luck, it chose {moves[0].code} and then {moves[-1].code}.",
        causes.of_wavering(lucky.module),
        lucky.line if lucky.module else None,
    )


def explain(fault: Fault, view: View | None, subject: str) -> Diagnosis:
    """The fault as a sentence about `subject`, with its usual cause."""
    problem = f"{subject} {textwrap.shorten(fault.problem, 300).rstrip('.')}."
    error = fault.error if fault.kind == "raised" else None
    return Diagnosis(problem, causes.of_fault(fault, view), fault.line, error)


def _at_last_line(found: Diagnosis, answer: object, line: Line | None) -> Diagnosis:
    if answer is None and line and "return" not in line.text:
        found = found._replace(problem="It reached its end without a return, so it returned None.")
    return found._replace(line=line)


def _shared_luck() -> dict[str, object]:
    """The state of the generators that all code shares, by the module that has each."""
    numpy_state = np.random.get_state(legacy=False)
    return {"random": random.getstate(), "numpy.random": pickle.dumps(numpy_state)}


class _LastLine:
    """A tracer that notes the line at which the bot returned."""

    line: Line | None = None

    def __call__(self, frame: FrameType, event: str, _: object) -> Tracer | None:
        if not is_own_frame(frame):
            return None
        frame.f_trace_lines = False
        if event == "return":
            self.line = line_at(frame, frame.f_lineno)
        return self


class _LuckyLine:
    """A tracer that notes the first line to use a shared generator, and which."""

    line: Line | None = None
    module = ""

    def __init__(self) -> None:
        self._luck = _shared_luck()

    def __call__(self, frame: FrameType, event: str, _: object) -> Tracer | None:
        if self.module or not is_own_frame(frame):
            return None
        used = [name for name, state in _shared_luck().items() if state != self._luck[name]]
        if used:
            self.module = used[0]
        else:
            self.line = line_at(frame, frame.f_lineno)
        return self
