"""A sitting: everything that happens at one table, from game to game. It needs no browser."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from threading import RLock

from longsuit_widget.game import Game, Match, Move, chance
from longsuit_widget.table.arrangement import Arrangement, Chairs, Roster, taken
from longsuit_widget.table.frame import Frame
from longsuit_widget.table.levelling import Levelling
from longsuit_widget.table.memory import Memory
from longsuit_widget.table.screen import Screen
from longsuit_widget.table.snapshot import Snapshot
from longsuit_widget.table.turns import Turns


# Not compared by value, or an observer would miss a move that equals the last of the game before.
@dataclass(frozen=True, eq=False)
class MoveMade:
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
        levelling: Levelling,
        *,
        seed: int | None,
        on_frame: Callable[[Frame], None],
        on_move: Callable[[MoveMade], None],
    ) -> None:
        self.lock = RLock()  # messages can arrive on another thread than a cell's
        self.busy = False
        self.arrangement = arrangement
        self.turns: Turns | None = None
        self.memory = memory
        self.screen = Screen(roster, memory)
        self._roster = roster
        self._levelling = levelling
        self._seed = seed
        self._on_frame = on_frame
        self._on_move = on_move
        self._deals = 0
        self._hosted: Game | None = None
        self._unsaved = False
        self._unshown = False
        self._unannounced: list[MoveMade] = []

    @contextmanager
    def changing(self) -> Iterator[None]:
        with self._playing_on():
            yield
            self._host_current_round()
            self._unsaved = self._unshown = True

    # Starting a game

    def deal(self) -> None:
        with self.changing():
            rules, chairs = self.arrangement.rules, self.arrangement.chairs
            players = len(taken(chairs))
            # A match passes the deal round by itself.
            rotates = self.arrangement.take_turns and rules.target is None
            first = self._deals % players if rotates else None
            self.sit_at(Match(rules, players, self._seed_of_deal(), first), chairs)
            self._deals += 1

    def sit_at(self, match: Match, chairs: Chairs) -> None:
        self.turns = Turns(match, chairs, self._roster, self._levelling.bot, self._seed_of_deal())
        self._host_current_round()

    def _seed_of_deal(self) -> int | None:
        if self._seed is None or self._deals == 0:
            return self._seed
        return chance.stream(self._seed, "next game", self._deals).getrandbits(128)

    # Keeping in step with the save, which another table may share

    def open(self) -> None:
        """Show the table for the first time, or for the first time since its owner is known."""
        with self._playing_on():
            self._unsaved, self._unshown = self.turns is not None, True
            self.catch_up()

    def catch_up(self) -> None:
        """Take over whatever another table on the same save has done."""
        with self._playing_on():
            self.restore(self.memory.newer())

    def refresh(self) -> None:
        """Catch up, try again to save what could not be saved, and show any news of the disk."""
        with self._playing_on():
            self.catch_up()
            if self.memory.troubled:
                self._save()
            self.show_notice()

    def show_notice(self) -> None:
        with self._playing_on():
            self._unshown |= self.memory.notice != self.screen.notice

    def restore(self, snapshot: Snapshot | None) -> None:
        if snapshot is None:
            return
        self.arrangement, self._deals, self.turns = snapshot.arrangement, snapshot.deals, None
        if snapshot.match:
            self.sit_at(snapshot.match, snapshot.seated)
        self._host_current_round()
        self._unsaved, self._unshown, self._unannounced = False, True, []

    def _save(self) -> None:
        self._unsaved = False
        seated = self.turns.chairs if self.turns else self.arrangement.chairs
        match = self.turns.match if self.turns else None
        self.restore(self.memory.save(Snapshot(self.arrangement, self._deals, seated, match)))

    # Hosting the game, so as to follow it whether a tap, a bot or a cell moves

    @contextmanager
    def around_move(self) -> Iterator[None]:
        with self.changing():
            game, turns = self._hosted, self.turns
            if game is None or turns is None:  # it left the table while this thread waited
                yield
                return
            seat, moves_before = game.turn, len(game.moves)
            yield
            if len(game.moves) > moves_before:
                turns.fault = None
                turns.scripted |= not turns.moving
                self._unannounced.append(MoveMade(seat, game.moves[-1], len(game.moves)))
                if outcome := turns.outcome:
                    self.memory.count(outcome)

    def give_up_game(self) -> None:
        """Another table has sat down at this game, so go on with a copy."""
        with self._playing_on():
            if self.turns:
                self.sit_at(self.turns.match.copy(), self.turns.chairs)
                self._unshown = True

    def release_game(self) -> None:
        """Stop following the game, and stop answering its moves."""
        with self.lock:
            if self._hosted:
                self._hosted.host = None
            self._hosted = None

    def _host_current_round(self) -> None:
        turns = self.turns
        if turns and turns.match.game is self._hosted:
            return
        self.release_game()
        if turns:
            self._hosted = game = turns.match.game
            if game.host:
                game.host.give_up_game()
            game.host = self
            turns.cover()
            self.screen.start_round(turns.view)

    # Letting play go on

    @contextmanager
    def _playing_on(self) -> Iterator[None]:
        with self.lock:
            # A change made by a bot's move or by an observer is left to the loop below.
            if self.busy:
                yield
                return
            self.busy = True
            try:
                yield
                while self._unshown or (self.turns and self.turns.step()):
                    self._publish()
            finally:
                self.busy = False

    def _publish(self) -> None:
        if self._unsaved:
            self._save()
        # After the save, which takes back a last move that lost a race to another tab.
        if self.turns and self._unannounced:
            self._levelling.follow(self.turns)
        moves, self._unannounced, self._unshown = self._unannounced, [], False
        self._on_frame(self.screen.next_frame(self.arrangement, self.turns))
        for made in moves:
            self._on_move(made)
