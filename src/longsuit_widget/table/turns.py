"""Taking turns in one match: computers move, people are waited for, and one hand is in sight."""

from random import Random

from longsuit_widget.bots import Bot
from longsuit_widget.game import Match, Move, View
from longsuit_widget.game.moves import DRAW, PASS
from longsuit_widget.table.arrangement import Chairs, Roster, game_name, taken
from longsuit_widget.table.faults import FaultError, ask
from longsuit_widget.table.frame import Seat
from longsuit_widget.table.log import report
from longsuit_widget.table.store import Outcome


class Turns:
    def __init__(
        self, match: Match, chairs: Chairs, roster: Roster, house: Bot, seed: int | None
    ) -> None:
        self.match = match
        self.chairs = chairs
        self.seats = [Seat(n, roster.name(chairs, n), chairs[n] == "person") for n in taken(chairs)]
        self.shared = chairs.count("person") > 1
        self.fault: FaultError | None = None
        self.moving = False
        self.scripted = False
        """A move of this match was made by Python code, and not by a tap or a computer."""
        self.viewer = 0
        self.level_step = 0.0
        """How far this game moved the computers' level."""
        self.covered = self.shared
        self._bots = [
            None if seat.person else roster.guests.get(seat.chair, house) for seat in self.seats
        ]
        self._house = house
        self._has_guests = any(
            not seat.person and seat.chair in roster.guests for seat in self.seats
        )
        # Seeded with a string, so that no bot's numbers follow those of the shuffle.
        self._rngs = [Random(None if seed is None else f"{seed}/{n}") for n in taken(chairs)]

    @property
    def outcome(self) -> Outcome | None:
        """For the record of games won, which is of one person against the table's computers."""
        if not self.match.over or self.shared or self._has_guests or self.scripted:
            return None
        return Outcome(game_name(self.match.rules), self.viewer in self.match.winners)

    @property
    def view(self) -> View:
        """All that the screen may show."""
        view = self.match.view(self.viewer)
        return view.covered() if self.covered else view

    def cover(self) -> None:
        """Where people share the screen, show no hand until its owner asks."""
        self.covered = self.shared

    def step(self) -> bool:
        """Do the next thing that needs no person, if there is one."""
        game = self.match.game
        if game.over or self.fault:
            return False
        if (bot := self._bots[game.turn]) is not None:
            self._take_turn(bot)
        elif game.legal_moves == (PASS,):
            self._move(PASS)
        elif game.turn != self.viewer:
            self.viewer = game.turn
            self.cover()
        else:
            return False
        return True

    def play(self, code: str) -> None:
        """Make the viewer's move. One tap on the stock draws on until there is a choice."""
        game = self.match.game
        self._move(code)
        while code == DRAW and game.turn == self.viewer and game.legal_moves == (DRAW,):
            self._move(DRAW)

    def uncover(self) -> None:
        if self.match.game.turn == self.viewer:
            self.covered = False

    def recover(self, how: str) -> None:
        """Go on after a fault: ask the bot again, move for it once, or replace it."""
        self.fault = None
        if how == "move":
            self._take_turn(self._house)
        elif how == "replace":
            turn = self.match.game.turn
            seat = self.seats[turn]
            self._bots[turn] = self._house
            self.seats[turn] = seat._replace(name=Roster().name(self.chairs, seat.chair))

    def _take_turn(self, bot: Bot) -> None:
        # The whole turn is one step, so that keeping a drawn card leaves no trace in the frames.
        game = self.match.game
        seat = game.turn
        try:
            while game.turn == seat and not game.over:
                self._move(ask(bot, game.view(seat), self._rngs[seat]))
        except FaultError as fault:
            self.fault = fault
            report(f"The bot {self.seats[seat].name} failed", fault.__cause__)

    def _move(self, move: Move | str) -> None:
        self.moving = True
        try:
            self.match.game.play(move)
        finally:
            self.moving = False
