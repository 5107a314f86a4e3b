"""Stands in for the browser: it knows only what the comm has sent, as JSON and buffers."""

import json
import sqlite3
import time
from contextlib import closing
from io import BytesIO
from random import Random

from comm.base_comm import BaseComm
from game.playouts import position
from PIL import Image

from longsuit_widget import Hand, Table
from longsuit_widget.game.cards import DECK

TOKEN, OTHER_TOKEN = "a" * 32, "b" * 32


class RecordingComm(BaseComm):
    def __init__(self, **options):
        self.sent, self.state, self.frames = [], {}, []
        super().__init__(**options)

    def publish_msg(self, msg_type, data=None, metadata=None, buffers=None, **keys):
        text = json.dumps(data, ensure_ascii=False, allow_nan=False).encode()
        buffers = [bytes(buffer) for buffer in buffers or []]
        self.sent.append((text, buffers))
        data = json.loads(text) or {}
        state = data.get("state", {})
        for (*parents, last), buffer in zip(data.get("buffer_paths", []), buffers, strict=True):
            (state[parents[0]] if parents else state)[last] = buffer
        self.state |= state
        if state.get("frame"):
            self.frames.append(state["frame"])


class Browser:
    patience = 60  # seconds that a message waits for a guest bot's answer

    def __init__(self, table):
        self.table, self.comm = table, table.comm
        self.state, self.frames = table.comm.state, table.comm.frames
        self._said = 0

    @property
    def frame(self):
        return self.state["frame"]

    @property
    def round(self):
        return self.frame["round"]

    @property
    def notice(self):
        return self.frame["notice"]

    @property
    def over(self):
        return bool(self.round["standing"]["winners"])

    def transcript(self):
        """Every byte sent, less the random name of the layout widget."""
        layout = self.state["layout"].encode()
        return [(text.replace(layout, b""), buffers) for text, buffers in self.comm.sent]

    def deliver(self, data, buffers=()):
        views = [memoryview(each) for each in buffers]
        core = self.table._core
        with core.lock:
            self.comm.handle_msg({"content": {"data": data}, "buffers": views})
            core._scheduler.wait_until(core._nobody_is_thinking, self.patience)

    def analysed(self):
        """Wait until every analysis that the screen calls for is complete."""
        ((_, insight),) = self.table._core._screens.values()
        while insight._analyst._worker:
            time.sleep(0.005)
        return self

    def send(self, content, buffers=()):
        self.deliver({"method": "custom", "content": content}, buffers)

    def say(self, kind, buffers=(), **details):
        """Send a message as link.js does, and give the refusal in its receipt."""
        self._said += 1
        name = f"test:{self._said}"
        self.send({"type": kind, "id": name, "revision": self.frame["revision"]} | details, buffers)
        assert self.state["_receipt"]["id"] == name
        return self.state["_receipt"]["refusal"]

    def do(self, kind, buffers=(), **details):
        assert self.say(kind, buffers, **details) is None
        return self

    def play(self, moves):
        for move in moves.split():
            self.do("play", move=move)
        return self

    def step(self, rng=None):
        """Do whatever the screen asks for next."""
        if self.round["result"]:
            return self.do("next")
        if not (moves := self.round["moves"]):
            return self.do("uncover")
        if rng is None:
            return self.do("play", move=moves[0], called=True)
        forgets = self.round["mayCall"] and rng.random() < 0.3
        return self.do("play", move=rng.choice(moves), called=not forgets)

    def finish(self, rng: Random | None = None):
        for _ in range(5000):
            if self.over:
                return self
            self.step(rng)
        raise AssertionError("The match does not end.")

    def position(self):
        """What is on the table, whatever has been animated on the way."""
        return {key: value for key, value in self.round.items() if key not in ("deal", "events")}


def sit(*game, **options) -> Browser:
    return Browser(Table(*game, **options))


def freshly_dealt(hands, top, rules=None, stock="", **options):
    """A position with nothing under its top card: the cards not named are in the stock."""
    named = Hand(f"{hands.replace('|', ' ')} {top} {stock}")
    rest = Hand(card for card in DECK if card not in named)
    return position(hands, top, rules, stock=f"{stock} {rest.code}", **options)


def sql(path, query, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(query, values).fetchall()


def encoded(image, kind="PNG", **options) -> bytes:
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def swatch(colour="red") -> bytes:
    return encoded(Image.new("RGB", (8, 6), colour))
