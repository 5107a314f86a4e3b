"""A guest bot's turn, taken in the background so that a slow one holds up nothing."""

from copy import copy
from random import Random

from longsuit_widget.bots import Bot, Decision
from longsuit_widget.bots.runner import Fault, ask
from longsuit_widget.bots.runner.printing import Printout, caught
from longsuit_widget.game import Game


class GuestTurn:
    """It plays on a copy of the game, and the table takes over its decisions when it is `done`.

    So nobody sees half a turn, which would tell that another card plays.
    """

    def __init__(self, bot: Bot, game: Game, rng: Random, *, whole_turn: bool) -> None:
        self.decisions: list[Decision] = []
        self.printouts: list[Printout] = []
        """One for each decision, and one more for a call that failed or has yet to end."""
        self.fault: Fault | None = None
        self.rng = copy(rng)
        self.done = False
        self._bot, self._game, self._whole_turn = bot, game.copy(), whole_turn

    def decide(self) -> None:
        game, seat = self._game, self._game.turn
        while game.turn == seat and not game.over:
            self.printouts.append(Printout())
            with caught(self.printouts[-1]):
                answer = ask(self._bot, game.view(), self.rng)
            if isinstance(answer, Fault):
                self.fault = answer
                break
            self.decisions.append(answer)
            game.play(answer)
            if not self._whole_turn:
                break
        self.done = True
