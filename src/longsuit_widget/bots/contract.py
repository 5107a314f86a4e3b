"""What a bot is given and what it answers."""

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


def name_of(bot: Bot) -> str:
    """What its author calls it: the function's name, or the object's class."""
    if isinstance(bot, partial):
        return name_of(bot.func)
    return str(getattr(bot, "__name__", type(bot).__name__))
