"""One call of a bot, and what can go wrong with it."""

import inspect
import reprlib
import threading
from dataclasses import dataclass
from random import Random
from traceback import walk_tb
from typing import Literal

from longsuit_widget.belief.sight import sight_of
from longsuit_widget.bots.contract import Bot, Decision
from longsuit_widget.bots.runner.lines import Line, own_lines
from longsuit_widget.game import Move, View
from longsuit_widget.game.moves import why_illegal

_LONGEST_MESSAGE = 2000


class Stopped(SystemExit):
    """Raised in a bot whose answer is no longer wanted."""


@dataclass(frozen=True, eq=False)
class Fault:
    """Why a call gave no legal move. Any part of it may name the bot's cards."""

    kind: Literal["raised", "no move", "illegal", "stuck"]
    problem: str
    """Words that follow the bot's name, such as "raised KeyError: 3"."""
    error: BaseException | None = None
    """What it raised, or why its answer was refused."""
    lines: tuple[Line, ...] = ()
    """Where its author's code was, innermost first."""
    answer: object = None

    @property
    def line(self) -> Line | None:
        return self.lines[0] if self.lines else None


def ask(bot: Bot, view: View, rng: Random) -> Decision | Fault:
    """The bot's decision if it is legal, and otherwise what went wrong. Ctrl-C gets through."""
    try:
        answer = bot(view, rng)
    except BaseException as error:
        return fault_of(error)
    try:
        move = Move(answer)
    except Exception as error:
        problem = f"returned {_outline(answer)}, which is not a move"
        return Fault("no move", problem, error, fault_of(error).lines, answer)
    if move not in view.legal_moves:
        legal = ", ".join(each.code for each in view.legal_moves)
        refusal = ValueError(f"{move.code} is not legal. Legal moves: {legal}.")
        problem = f"made an illegal move. {why_illegal(sight_of(view), move)}"
        return Fault("illegal", problem, refusal, answer=move)
    return answer if isinstance(answer, Decision) else Decision(move)


def fault_of(error: BaseException) -> Fault:
    """Describe what a bot raised. Ctrl-C and `Stopped` are not its doing, and are raised again."""
    gets_signals = threading.current_thread() is threading.main_thread()
    if isinstance(error, Stopped) or (isinstance(error, KeyboardInterrupt) and gets_signals):
        raise error
    return describe(error)


def describe(error: BaseException) -> Fault:
    """The fault of having raised this."""
    if isinstance(error, SystemExit):
        problem = f"called exit({'' if error.code is None else reprlib.repr(error.code)})"
    elif isinstance(error, MemoryError):
        problem = "ran out of memory"
    else:
        problem = f"raised {summary_of(error)}"
    return Fault("raised", problem, error, own_lines(reversed([*walk_tb(error.__traceback__)])))


def summary_of(error: BaseException) -> str:
    """Its type and its message, on one line."""
    try:
        message = str(error.msg if isinstance(error, SyntaxError) else error)
    except Exception:  # its `__str__` is the stranger's code too
        message = ""
    return " ".join(f"{type(error).__name__}: {message[:_LONGEST_MESSAGE]}".split()).rstrip(": ")


def _outline(answer: object) -> str:
    if inspect.isgenerator(answer):
        return "a generator"
    return "a function" if inspect.isroutine(answer) else reprlib.repr(answer)
