"""A sitting: everything that happens at one table, from game to game. It needs no browser."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from threading import RLock
from typing import NamedTuple

from longsuit_widget.game import Game, Match, Move
from longsuit_widget.table import messages
from longsuit_widget.table.arrangement import (
    CHAIRS,
    PRESETS,
    Arrangement,
    Chairs,
    Roster,
    game_name,
    taken,
)
from longsuit_widget.table.frame import Frame, Seat, Standing, animated, round_frame
from longsuit_widget.table.memory import Memory, Snapshot
from longsuit_widget.table.store import Outcome
from longsuit_widget.table.turns import Turns


class MoveMade(NamedTuple):
    seat: int
    move: Move
    number: int
    """How many moves the round has had, this one included."""


class Sitting:
    """Every change is made inside `changing()`, which saves it, shows it, and lets play go on."""

    def __init__(
        self,
        arrangement: Arrangement,
        roster: Roster,
        memory: Memory,
        *,
        seed: int | None,
        on_frame: Callable[[Frame], None],
        on_move: Callable[[MoveMade], None],
    ) -> None:
        self.lock = RLock()  # messages can arrive on another thread than a cell's
        self.arrangement = arrangement
        self.turns: Turns | None = None
        self.revision = 0
        self._roster = roster
        self._memory = memory
        self._seed = seed
        self._on_frame = on_frame
        self._on_move = on_move
        self._seated = arrangement.chairs
        self._deals = 0
        self._hosted: Game | None = None
        self._rounds_hosted = 0
        self._events_shown = 0
        self._unannounced: deque[MoveMade] = deque()
        self._outcome: Outcome | None = None
        self.busy = False

    # What can be asked of it

    def handle(self, action: messages.Action) -> None:
        """Do what a person asks, unless the table has changed since they saw it."""
        with self.lock:
            self.catch_up()
            if action.revision == self.revision:
                with self.changing():
                    self._apply(action)

    def _apply(self, action: messages.Action) -> None:
        turns = self.turns
        between_games = turns is None or turns.match.over
        match action:
            case messages.Play() if turns:
                turns.play(action.move)
            case messages.Uncover() if turns:
                turns.uncover()
            case messages.Recover() if turns:
                turns.recover(action.how)
            case messages.Next() if turns:
                turns.match.next_round()
            case messages.Deal() if between_games:
                self.deal()
            case messages.Seat() if between_games:
                self.arrangement = self.arrangement.with_occupant(action.chair, action.occupant)
            case messages.Computers() if between_games:
                self.arrangement = self.arrangement.with_computers(action.count)
            case messages.Choose():
                arrangement = self.arrangement.with_rules(action.rules)
                self.arrangement = replace(arrangement, take_turns=action.take_turns)
                if turns and turns.match.rules != arrangement.rules:
                    self.deal()
            case messages.Leave():
                self.turns = None
            case messages.Resume() if turns is None and (offer := self._memory.offer):
                self._memory.take_offer()
                self._restore(self._memory.newer() or offer)
            case messages.Discard():
                self._memory.discard_offer()
            case _:
                raise ValueError("That cannot be done now.")

    def deal(self) -> None:
        rules, chairs = self.arrangement.rules, self.arrangement.chairs
        players = len(taken(chairs))
        # A match passes the deal round by itself.
        rotates = self.arrangement.take_turns and rules.target is None
        seed = None if self._seed is None else self._seed ^ self._deals
        self.sit_at(Match(rules, players, seed, self._deals % players if rotates else None), chairs)
        self._deals += 1

    def sit_at(self, match: Match, chairs: Chairs) -> None:
        bots = [self._roster.bot(n) if chairs[n] == "computer" else None for n in taken(chairs)]
        self._seated = chairs
        self.turns = Turns(match, bots, None if self._seed is None else self._seed ^ self._deals)
        self._host_current_round()

    def refresh(self) -> None:
        """Show the table afresh, as it is saved if it is."""
        if not self.catch_up():
            with self.changing(save=self.turns is not None):
                pass

    def catch_up(self) -> bool:
        """Take over what another table on the same save has done. Say whether there was any."""
        with self.lock:
            if newer := self._memory.newer():
                with self.changing(save=False):
                    self._restore(newer)
            return newer is not None

    def _restore(self, snapshot: Snapshot) -> None:
        self.arrangement, self._deals, self.turns = snapshot.arrangement, snapshot.deals, None
        self._unannounced.clear()
        if snapshot.match:
            self.sit_at(snapshot.match, snapshot.seated)

    # Following the game, whether a tap, a bot or a cell moves

    @contextmanager
    def around_move(self) -> Iterator[None]:
        with self.changing():
            game, turns = self._hosted, self.turns
            if game is None or turns is None:
                raise RuntimeError("This game left the table while the move was being made.")
            seat, moves_before = game.turn, len(game.moves)
            yield
            turns.fault = None
            if len(game.moves) > moves_before:
                self._unannounced.append(MoveMade(seat, game.moves[-1], len(game.moves)))
                if turns.match.over and turns.bots.count(None) == 1 and not self._roster.guests:
                    won = turns.viewer in turns.match.winners
                    self._outcome = Outcome(game_name(game.rules), won)

    def give_up_game(self) -> None:
        """Another table has sat down at this game, so go on with a copy."""
        with self.changing(save=False):
            if self.turns:
                self.sit_at(self.turns.match.copy(), self._seated)

    def _host_current_round(self) -> None:
        game = self.turns.match.game if self.turns else None
        if game is self._hosted:
            return
        if self._hosted:
            self._hosted.host = None
        self._hosted = game
        if game and self.turns:
            if game.host:
                game.host.give_up_game()
            game.host = self
            self.turns.cover()
            self._rounds_hosted += 1
            self._events_shown = len(animated(self.turns.view))

    # Saving and showing

    @contextmanager
    def changing(self, *, save: bool = True) -> Iterator[None]:
        with self.lock:
            if self.busy:
                yield
                return
            self.busy = True
            try:
                yield
                self._publish(save)
                # An observer of one move may make the next.
                while self._unannounced or (self.turns and self.turns.step()):
                    self._publish(save=True)
            finally:
                self.busy = False

    def _publish(self, save: bool) -> None:
        if save:
            match = self.turns.match if self.turns else None
            snapshot = Snapshot(self.arrangement, self._deals, self._seated, match)
            outcome, self._outcome = self._outcome, None
            if theirs := self._memory.save(snapshot, outcome):
                self._restore(theirs)
        self._host_current_round()
        self.revision += 1
        self._on_frame(self._frame())
        for _ in range(len(self._unannounced)):
            self._on_move(self._unannounced.popleft())

    def _frame(self) -> Frame:
        arrangement, offer = self.arrangement, self._memory.offer
        games = {**PRESETS, "house": arrangement.house_rules}
        return {
            "revision": self.revision,
            "chairs": [
                {
                    "occupant": arrangement.chairs[n],
                    "name": self._roster.name(arrangement.chairs, n),
                }
                for n in range(CHAIRS)
            ],
            "game": game_name(arrangement.rules),
            "games": {name: rules and asdict(rules) for name, rules in games.items()},
            "takeTurns": arrangement.take_turns,
            "results": self._memory.results,
            "notice": self._memory.notice,
            "offer": offer and offer.match and _outline(offer.match),
            "round": self.turns and self._round_frame(self.turns),
        }

    def _round_frame(self, turns: Turns) -> Frame:
        match, seated = turns.match, self._seated
        frame = round_frame(
            turns.view,
            deal=self._rounds_hosted,
            events_shown=self._events_shown,
            turn=match.game.turn,
            seats=[
                Seat(chair, self._roster.name(seated, chair), seated[chair] == "person")
                for chair in taken(seated)
            ],
            standing=Standing(match.scores, match.totals, match.dealer, match.winners),
            fault=str(turns.fault) if turns.fault else None,
        )
        self._events_shown = frame["eventCount"]
        return frame


def _outline(match: Match) -> Frame:
    return {"game": game_name(match.rules), "players": match.players, "round": len(match.rounds)}
