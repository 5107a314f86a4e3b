"""Which bot made each move of a match, so that its reasons can be worked out again."""

import zlib
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from random import Random
from typing import NamedTuple

from longsuit_widget import bots
from longsuit_widget.bots import Bot, Decision
from longsuit_widget.bots.ladder import Level
from longsuit_widget.bots.network import Network
from longsuit_widget.bots.network.weights import shipped_network
from longsuit_widget.bots.recall import can_recall
from longsuit_widget.game import View

_SEARCH, _SEARCHER = bots.ISMCTS(), "searching"


def searcher(view: View, rng: Random) -> Decision:
    """The table's searching computer. Its luck is fixed, so a reload finds the very same tree."""
    return _SEARCH(view, Random(0))


class Stint(NamedTuple):
    """From this move on, until its next stint, a seat is played by this bot."""

    round: int
    number: int
    seat: int
    bot: str
    """Empty for a person, and for a bot that cannot be asked again."""


class Makers:
    """A seat seldom changes hands, so a save holds only the changes."""

    def __init__(self, stints: Iterable[Stint], guests: Iterable[Bot]) -> None:
        self.stints = tuple(stints)
        self._bots = {_label(bot): bot for bot in guests if can_recall(bot)} | {_SEARCHER: _SEARCH}

    @property
    def searched(self) -> bool:
        """Whether the table's searching computer has made a move."""
        return any(stint.bot == _SEARCHER for stint in self.stints)

    def note(self, round_: int, number: int, seat: int, bot: Bot | None) -> None:
        """Take note of who makes this move, which is the latest."""
        if (label := _label(bot)) != self._label_at(round_, number, seat):
            self.stints += (Stint(round_, number, seat, label),)
            if bot and can_recall(bot):
                self._bots[label] = bot

    def of(self, round_: int, number: int, seat: int) -> Bot | None:
        """The built-in bot that made this move, if it is still to be had."""
        label = self._label_at(round_, number, seat)
        kind, _, level = label.partition(" ")
        if kind == f"level/{_network()}":
            with suppress(ValueError):
                return bots.level(float(level))
        return self._bots.get(label)

    def _label_at(self, round_: int, number: int, seat: int) -> str:
        begun = (s for s in reversed(self.stints) if s.seat == seat and s[:2] <= (round_, number))
        return next((stint.bot for stint in begun), "")


def _label(bot: Bot | None) -> str:
    if bot is searcher:
        return _SEARCHER
    if not can_recall(bot):
        return ""
    if isinstance(bot, Level):
        return f"level/{_network()} {bot.number}"
    if isinstance(bot, bots.Champion):
        network = _network() if bot.weights is None else _checksum(bot.network)
        return f"Champion/{network} {bot.search} {bot.seconds}"
    return repr(bot)


@cache
def _network() -> str:
    """Another release's network is another bot, though it has the same name."""
    return _checksum(shipped_network())


def _checksum(network: Network) -> str:
    return f"{zlib.crc32(b''.join(layer.tobytes() for layer in network)):08x}"
