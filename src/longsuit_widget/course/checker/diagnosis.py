"""Whether a bot's answer will do and, if not, what went wrong."""

import inspect
import reprlib
import textwrap
import traceback
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from longsuit_widget.bots import Bot, Decision
from longsuit_widget.course.checker import causes
from longsuit_widget.course.checker.calls import Call, call
from longsuit_widget.course.checker.lines import LastLine, LuckyLine, line_that_raised, own_line
from longsuit_widget.course.checker.report import Fault
from longsuit_widget.game import Move, View

_FORM = "A bot is a function of two arguments: def my_bot(view, rng)."


def fault_of_form(bot: object) -> Fault | None:
    """What is wrong before any move is asked for."""
    if isinstance(bot, type):
        return Fault("It is a class.", f"Make a bot from it: check({bot.__name__}()).")
    if isinstance(bot, Move | Decision):
        return Fault("It is a move.", "Pass the bot itself, without calling it: check(my_bot).")
    if not callable(bot):
        return Fault(f"It is {reprlib.repr(bot)}, which cannot be called.", _FORM)
    if inspect.iscoroutinefunction(bot):
        return Fault("It is an async function.", "Write def in place of async def.")
    try:
        signature = inspect.signature(bot, follow_wrapped=False)
    except ValueError:  # a built-in may not say
        return None
    try:
        signature.bind("view", "rng")
    except TypeError:
        takes = ", ".join(signature.parameters)
        return Fault(f"It takes ({takes}), but is called with (view, rng).", _FORM)
    return None


def fault_in(bot: Bot, view: View, luck: str, seconds: float, repeatable: bool) -> Fault | None:
    def ask(tracer: Callable[..., Any] | None = None) -> Call:
        return call(partial(bot, view, Random(luck)), seconds, tracer=tracer)

    first = ask()
    if fault := _fault_of(first, view, seconds):
        if not (first.error or first.stuck_at):
            # Tracing is slow, so only a second call finds the line that gave the answer.
            again = ask(last := LastLine())
            if _fault_of(again, view, seconds) == fault:
                fault = _with_last_line(fault, first.answer, last)
        return replace(fault, printed=first.printed)
    if not repeatable or len(view.legal_moves) == 1:
        return None

    second = ask()
    if fault := _fault_of(second, view, seconds):
        return replace(fault, printed=second.printed)
    one, other = _move_in(first.answer), _move_in(second.answer)
    if one is None or other is None or one == other:
        return None
    ask(lucky := LuckyLine())
    return Fault(
        f"Asked twice with the same luck, it chose {one.code} and then {other.code}.",
        causes.of_wavering(lucky.module),
        lucky.line if lucky.module else None,
    )


def summary_of(error: BaseException) -> str:
    """Its type and message. A `SyntaxError` puts its place first, in lines that are indented."""
    lines = traceback.format_exception_only(error)
    return textwrap.shorten(next(line for line in lines if not line.startswith(" ")), 300)


def _with_last_line(fault: Fault, answer: object, last: LastLine) -> Fault:
    if answer is None and last.line and "return" not in last.line.text:
        fault = replace(fault, problem="It reached its end without a return, so it returned None.")
    return replace(fault, line=last.line)


def _fault_of(outcome: Call, view: View, seconds: float) -> Fault | None:
    if outcome.stuck_at is not None:
        problem = f"It had not answered after {seconds:g} s."
        return Fault(problem, causes.OF_DELAY, own_line(outcome.stuck_at))
    if (error := outcome.error) is not None:
        problem = f"It raised {summary_of(error)}"
        return Fault(problem, causes.of_error(error, view), line_that_raised(error), error)
    move = _move_in(outcome.answer)
    if move is None:
        problem = f"It returned {_outline(outcome.answer)}, which is not a move."
        return Fault(problem, causes.of_answer(outcome.answer, view))
    if move not in view.legal_moves:
        return Fault(f"It chose {move.code!r}, which is not legal.", causes.of_move(move, view))
    return None


def _move_in(answer: object) -> Move | None:
    try:
        return Move(answer)  # type: ignore[arg-type]  # it refuses whatever is no move
    except Exception:
        return None


def _outline(answer: object) -> str:
    if inspect.isgenerator(answer):
        return "a generator"
    return "a function" if inspect.isroutine(answer) else reprlib.repr(answer)
