"""Working out again why a built-in bot made a move, since a record holds only the move."""

from collections.abc import Iterable, Sequence
from random import Random

from longsuit_widget.bots.baselines import LongSuit, RandomCard
from longsuit_widget.bots.champion import Champion
from longsuit_widget.bots.contract import Bot, Decision, Wording
from longsuit_widget.bots.ladder import Level
from longsuit_widget.bots.reasons import obvious
from longsuit_widget.bots.search.flat import MonteCarlo
from longsuit_widget.bots.search.tree import ISMCTS
from longsuit_widget.game import Move, View

_TRIES = 1000  # the rarest pick of a bot that picks at random has a chance of about 1 in 80


def can_recall(bot: Bot | None) -> bool:
    """A subclass may play differently, and a stranger's code is never run unasked."""
    return type(bot) in (RandomCard, LongSuit, Level, Champion, MonteCarlo, ISMCTS)


def searches(bot: Bot) -> bool:
    return isinstance(bot, MonteCarlo | ISMCTS) or (isinstance(bot, Champion) and bot.search > 0)


def recalled(bot: Bot, view: View, move: Move) -> Decision | None:
    """The decision with which this bot made this move. `None` if it would never make it."""
    if isinstance(bot, RandomCard | LongSuit):
        return _first_with(move, (bot(view, Random(seed)) for seed in range(_TRIES)))
    if forced := obvious(view):
        return _first_with(move, [forced])
    if isinstance(bot, Level) and bot.lapses:
        return _of_a_learner(bot, view, move)
    decision = _first_with(move, [bot(view, Random(0))])
    if not searches(bot):
        return decision
    if decision:
        return _with_remark(decision, "These figures are from a fresh search.")
    return Decision(move, "Its search was not kept, and a fresh one ends on another move.")


def _of_a_learner(bot: Level, view: View, move: Move) -> Decision | None:
    """Whether it lapsed was luck, so the move has to tell, and does not always."""
    thought = _first_with(move, [bot(view, _FirstRoll(1.0))]) if bot.lapses < 1 else None
    if thought and not move.card:  # a beginner plays whatever it can
        return thought
    if thought:
        return _with_remark(thought, "Or this was a lapse that came to the same move.")
    return _first_with(move, (bot(view, _FirstRoll(0.0, seed)) for seed in range(_TRIES)))


class _FirstRoll(Random):
    """Its first number is given. That is the one by which a level lapses."""

    def __init__(self, first: float, seed: int = 0) -> None:
        super().__init__(seed)
        self._given = [first]

    def random(self) -> float:
        return self._given.pop() if self._given else super().random()


def _first_with(move: Move, answers: Iterable[object]) -> Decision | None:
    return next((d for d in answers if isinstance(d, Decision) and d.move == move), None)


def _with_remark(decision: Decision, remark: str) -> Decision:
    return Decision(decision.move, _Remark(decision, remark), decision.candidates, decision.tree)


class _Remark(Wording):
    def __init__(self, decision: Decision, remark: str) -> None:
        self._decision, self._remark = decision, remark

    def naming(self, names: Sequence[str]) -> str:
        return f"{self._decision.why_naming(names)} {self._remark}"
