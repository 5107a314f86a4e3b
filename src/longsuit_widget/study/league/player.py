"""A bot's process: it loads the bot, then answers each view with a move."""

import os
import random
import reprlib
import sys
from contextlib import suppress
from pathlib import Path

import msgspec
import numpy as np

from longsuit_widget import bots
from longsuit_widget.game import Event, Move, Rules, View
from longsuit_widget.study.league.blame import Blame
from longsuit_widget.study.league.family import Family
from longsuit_widget.study.league.lookout import Lookout
from longsuit_widget.study.league.messages import (
    Channel,
    Failed,
    Load,
    Loaded,
    Moved,
    Request,
    Turn,
)
from longsuit_widget.study.league.packing import unpack
from longsuit_widget.study.league.text import printable


def main() -> None:
    channel = _private_channel()
    with suppress(EOFError, OSError):  # the referee has gone
        load = channel.receive()
        assert isinstance(load, Load)
        home = Path(os.fsdecode(load.home))
        blame = Blame(home / "files")
        lookout = Lookout(channel, blame)
        try:
            _reseed(load.luck)
            bot, notes = _load(load, home, blame)
            lookout.answer(Loaded(notes, bot if isinstance(bot, Failed) else None))
            if not isinstance(bot, Failed):
                _serve(channel, lookout, bot, load.rules)
        except BaseException as error:
            lookout.answer(blame.failure(error))
        channel.receive()  # stay, so that the referee can find the processes that this one started
    Family(os.getpid()).end()  # without waiting for the bot's threads


def _private_channel() -> Channel[Request]:
    """Take the pipes away from standard input and output, where a bot could disturb them."""
    reading, writing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in range(3):
        os.dup2(nowhere, standard)
    return Channel(reading, writing, msgspec.msgpack.Decoder(Request))


def _load(load: Load, home: Path, blame: Blame) -> tuple[bots.Bot | Failed, list[str]]:
    if not load.path:
        return getattr(bots, load.name)(), []
    from longsuit_widget.study.league.loading import Loader  # a baseline needs no IPython

    loader = Loader(Path(os.fsdecode(load.path)), home, blame)
    return loader.load(), loader.notes()


def _serve(channel: Channel[Request], lookout: Lookout, bot: bots.Bot, rules: Rules) -> None:
    history: tuple[Event, ...] = ()
    while isinstance(turn := channel.receive(), Turn):
        lookout.begin()
        if turn.luck is not None:
            rng = _reseed(turn.luck)
        view = unpack(turn, rules, history)
        history = view.history
        lookout.answer(_move(bot, view, rng))


def _move(bot: bots.Bot, view: View, rng: random.Random) -> Moved | Failed:
    answer = bot(view, rng)
    try:
        return Moved(Move(answer).code)
    except ValueError:
        return Failed(printable(f"returned {reprlib.repr(answer)}, which is not a move"))


def _reseed(luck: int) -> random.Random:
    """Students often call `random.choice` and ignore `rng`. A seed should repeat them too."""
    rng = random.Random(luck)
    random.seed(rng.getrandbits(64))
    np.random.seed(rng.getrandbits(32))
    torch_seed = rng.getrandbits(32)
    if torch := sys.modules.get("torch"):
        torch.default_generator.manual_seed(torch_seed)
    return rng
