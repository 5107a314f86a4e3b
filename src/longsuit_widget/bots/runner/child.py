"""A bot's own process: it loads the bot, then answers each view with a move."""

import os
import random
import sys
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Protocol

import msgspec
import numpy as np

from longsuit_widget.bots.contract import Bot
from longsuit_widget.bots.runner.calls import Fault, ask, describe
from longsuit_widget.bots.runner.lines import Line, own_lines
from longsuit_widget.bots.runner.messages import (
    Busy,
    Channel,
    Failed,
    Load,
    Loaded,
    Moved,
    Reply,
    Request,
    Turn,
    unpack,
)
from longsuit_widget.bots.runner.printing import Printout, caught
from longsuit_widget.bots.runner.process_tree import ProcessTree
from longsuit_widget.bots.runner.threads import is_setting_up, stack_of
from longsuit_widget.game import Event, Rules

_PAUSE = 0.1  # seconds between reports on a slow bot
_FLOOD = 20_000  # letters printed over one request


class BotSource(Protocol):
    """What knows where the bot comes from."""

    def load(self, source: str) -> tuple[Bot | Failed, list[str]]:
        """The bot, and any notes about it."""

    def where(self, lines: Iterable[Line], error: BaseException | None = None) -> str:
        """The first of these lines that its author would know, in words."""


class Child:
    """The main thread answers the referee. Another tells it what a slow bot is doing."""

    def __init__(self, source: BotSource) -> None:
        self._source = source
        self._channel = _private_channel()
        self._printout = Printout()
        self._sending = threading.Lock()
        self._working = True

    def serve(self) -> None:
        """Answer until the referee has gone, and then end this process and those that it began."""
        with suppress(EOFError, OSError), caught(self._printout):
            load = self._channel.receive()
            assert isinstance(load, Load)
            threading.Thread(target=self._report, daemon=True).start()
            try:
                _reseed(load.luck)
                bot, notes = self._source.load(os.fsdecode(load.source))
                self._answer(Loaded(notes, bot if isinstance(bot, Failed) else None))
                if not isinstance(bot, Failed):
                    self._play(bot, load.rules)
            except BaseException as error:
                self._fail(describe(error))
            self._channel.receive()  # stay, so that the referee can find this one's children
        ProcessTree(os.getpid()).end()  # without waiting for the bot's threads

    def _play(self, bot: Bot, rules: Rules) -> None:
        history: tuple[Event, ...] = ()
        while isinstance(turn := self._channel.receive(), Turn):
            self._working, self._printout.letters = True, 0
            if turn.luck is not None:
                rng = _reseed(turn.luck)
            view = unpack(turn, rules, history)
            history = view.history
            if isinstance(answer := ask(bot, view, rng), Fault):
                self._fail(answer)
            else:
                self._answer(Moved(answer.move.code))

    def _fail(self, fault: Fault) -> None:
        self._answer(Failed(fault.problem, self._source.where(fault.lines, fault.error)))

    def _answer(self, reply: Reply) -> None:
        with self._sending:
            self._working = False
            self._channel.send(reply)

    def _report(self) -> None:
        """A send fails once the referee has gone, so a bot that hangs does not outlive it."""
        with suppress(OSError):
            while True:
                time.sleep(_PAUSE)
                with self._sending:
                    if self._working:
                        stack = stack_of(threading.main_thread())
                        where = self._source.where(own_lines(stack))
                        flooding = self._printout.letters > _FLOOD
                        self._channel.send(Busy(where, is_setting_up(stack), flooding))
        ProcessTree(os.getpid()).end()


def _private_channel() -> Channel[Request]:
    """Take the pipes away from standard input and output, where a bot could disturb them."""
    reading, writing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in range(3):
        os.dup2(nowhere, standard)
    return Channel(reading, writing, msgspec.msgpack.Decoder(Request))


def _reseed(luck: int) -> random.Random:
    """Students often call `random.choice` and ignore `rng`. A seed should repeat them too."""
    rng = random.Random(luck)
    random.seed(rng.getrandbits(64))
    np.random.seed(rng.getrandbits(32))
    torch_seed = rng.getrandbits(32)
    if torch := sys.modules.get("torch"):
        torch.default_generator.manual_seed(torch_seed)
    return rng
