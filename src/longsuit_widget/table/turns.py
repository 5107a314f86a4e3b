"""Taking turns in one match: computers move, people are waited for, and one hand is in sight."""

from collections.abc import Sequence
from random import Random

from longsuit_widget.bots import Bot, LongSuit
from longsuit_widget.game import Match, View
from longsuit_widget.game.moves import DRAW, PASS
from longsuit_widget.table.faults import BotError, ask


class Turns:
    """`bots` has an entry for each seat: its bot, or `None` for a person."""

    def __init__(self, match: Match, bots: Sequence[Bot | None], seed: int | None) -> None:
        self.match = match
        self.bots = list(bots)
        self.fault: BotError | None = None
        # A string is hashed into the generator's seed, so a bot cannot work back to the shuffle.
        self._rngs = [Random(None if seed is None else f"{seed}/{n}") for n in range(len(bots))]
        self.viewer = self.bots.index(None)
        self.covered = False
        self.cover()

    @property
    def view(self) -> View:
        """All that the screen may show."""
        view = self.match.view(self.viewer)
        return view.covered() if self.covered else view

    def cover(self) -> None:
        """Where people share the screen, show no hand until its owner asks."""
        self.covered = self.bots.count(None) > 1

    def step(self) -> bool:
        """Do the next thing that needs no person, if there is one."""
        game = self.match.game
        if game.over or self.fault:
            return False
        if (bot := self.bots[game.turn]) is not None:
            self._take_turn(bot)
        elif game.legal_moves == (PASS,):
            game.play(PASS)
        elif game.turn != self.viewer:
            self.viewer = game.turn
            self.cover()
        else:
            return False
        return True

    def play(self, code: str) -> None:
        """Make the viewer's move. One tap on the stock draws on until there is a choice."""
        game = self.match.game
        if code not in self.view.legal_moves:
            raise ValueError("That move cannot be made now.")
        game.play(code)
        while code == DRAW and game.turn == self.viewer and game.legal_moves == (DRAW,):
            game.play(DRAW)

    def uncover(self) -> None:
        if self.match.game.turn == self.viewer:
            self.covered = False

    def recover(self, how: str) -> None:
        """Go on after a fault: ask the bot again, move for it once, or replace it."""
        if self.fault is None:
            return
        self.fault = None
        if how == "move":
            self._take_turn(LongSuit())
        elif how == "replace":
            self.bots[self.match.game.turn] = LongSuit()

    def _take_turn(self, bot: Bot) -> None:
        # The whole turn is one step, so that keeping a drawn card leaves no trace in the frames.
        game = self.match.game
        seat = game.turn
        try:
            while game.turn == seat and not game.over:
                game.play(ask(bot, game.view(seat), self._rngs[seat]))
        except BotError as fault:
            self.fault = fault
