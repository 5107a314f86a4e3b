"""What a bot is given and what it answers."""

import reprlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any, NamedTuple

from longsuit_widget.game import Card, Move, View


class Candidate(NamedTuple):
    """A move that a bot weighed. A higher score is better, on the bot's own scale."""

    move: Move
    score: float


@dataclass(frozen=True, init=False)
class Decision:
    """A move with the thinking behind it. `candidates` is (move, score) pairs, or a dict.

    >>> Decision("7H", why="It is my only heart.").move
    Move('7H')
    """

    move: Move
    why: str
    candidates: tuple[Candidate, ...]

    def __init__(
        self,
        move: Move | Card | str,
        why: str = "",
        candidates: Iterable[tuple[Move | Card | str, float]] | Mapping[Any, float] = (),
    ) -> None:
        pairs = candidates.items() if isinstance(candidates, Mapping) else candidates
        weighed = tuple(Candidate(Move(each), float(score)) for each, score in pairs)
        vars(self).update(move=Move(move), why=str(why), candidates=weighed)


Bot = Callable[[View, Random], Decision | Move | Card | str]


def check_bot(bot: Bot) -> Bot:
    if isinstance(bot, type):
        raise TypeError(f"{bot.__name__} is a class. Seat {bot.__name__}() instead.")
    if not callable(bot):
        raise TypeError(f"A bot is a function of (view, rng), not {reprlib.repr(bot)}.")
    return bot


def name_of(bot: Bot) -> str:
    """What its author calls it: the function's name, or the object's class."""
    if isinstance(bot, partial):
        return name_of(bot.func)
    return str(getattr(bot, "__name__", type(bot).__name__))


def check_view(view: object) -> None:
    if not isinstance(view, View):
        raise TypeError(f"view must be a View, such as game.view(0), not {reprlib.repr(view)}")


def check_rng(rng: object) -> None:
    if not isinstance(rng, Random):
        raise TypeError(f"rng must be a random.Random, such as Random(0), not {reprlib.repr(rng)}")


def check_call(view: View, rng: Random) -> None:
    """Refuse a call that no bot could answer."""
    check_view(view)
    check_rng(rng)
    if not view.legal_moves:
        reason = "the round is over" if view.result else "it is not its turn"
        raise ValueError(f"Seat {view.seat} has no move: {reason}.")


def only_move(view: View) -> Decision | None:
    """The decision, if the view leaves no choice."""
    move, *others = view.legal_moves
    if others:
        return None
    return Decision(
        move, "It is the only legal move." if move.card else "No card plays.", {move: 1}
    )
