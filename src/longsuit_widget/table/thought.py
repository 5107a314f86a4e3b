"""A guest bot's turn, taken on a thread of its own so that a slow one holds up nothing."""

from collections.abc import Callable
from contextlib import suppress
from copy import copy
from random import Random
from threading import Lock, Thread

from longsuit_widget.bots import Bot, Decision
from longsuit_widget.bots.printing import Printout, caught
from longsuit_widget.bots.stopping import stop_once_set_up
from longsuit_widget.game import Game
from longsuit_widget.table.faults import FaultError, ask


class Thought:
    """It plays on a copy of the game, and the table takes over its decisions when it is done.

    So nobody sees half a turn, which would tell that a drawn card plays.
    """

    def __init__(
        self, bot: Bot, game: Game, rng: Random, *, whole_turn: bool, on_done: Callable[[], None]
    ) -> None:
        self.decisions: list[Decision] = []
        self.printouts: list[Printout] = []
        """One for each decision, and one more for a call that failed or has yet to end."""
        self.fault: FaultError | None = None
        self.rng = copy(rng)
        self.done = False
        self._bot, self._game, self._whole_turn = bot, game.copy(), whole_turn
        self._on_done = on_done
        self._ending = Lock()
        self._thread = Thread(target=self._run, name="Long Suit bot", daemon=True)
        self._thread.start()

    def _run(self) -> None:
        with suppress(SystemExit):  # from `abandon`
            self._decide()
            with self._ending:
                wanted, self.done = not self.done, True
            if wanted:
                self._on_done()

    def _decide(self) -> None:
        game, seat = self._game, self._game.turn
        try:
            while game.turn == seat and not game.over:
                self.printouts.append(Printout())
                with caught(self.printouts[-1]):
                    self.decisions.append(ask(self._bot, game.view(), self.rng))
                game.play(self.decisions[-1])
                if not self._whole_turn:
                    return
        except FaultError as fault:
            self.fault = fault

    def abandon(self) -> None:
        """Raise `SystemExit` in the bot, or an endless loop would slow the kernel for ever."""
        with self._ending:
            running, self.done = not self.done, True
        if running:
            Thread(target=stop_once_set_up, args=[self._thread], daemon=True).start()
