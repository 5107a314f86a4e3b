"""A sitting: everything that happens at one table, from game to game. It needs no browser."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Condition, RLock

from longsuit_widget.game import Game, Match, chance
from longsuit_widget.table.frames.shapes import Frame
from longsuit_widget.table.log import report
from longsuit_widget.table.play.arrangement import Arrangement, Chairs, Roster, taken
from longsuit_widget.table.play.decisions import MoveMade
from longsuit_widget.table.play.guest_turn import Runner
from longsuit_widget.table.play.level import Levelling
from longsuit_widget.table.play.modes import Vantage
from longsuit_widget.table.play.turns import Computers, Turns
from longsuit_widget.table.saves.saves import Saves
from longsuit_widget.table.saves.snapshot import Snapshot
from longsuit_widget.table.screen import Screen


class Sitting:
    """Every change is made inside `changing()`, which saves it, shows it, and lets play go on."""

    def __init__(
        self,
        arrangement: Arrangement,
        roster: Roster,
        memory: Saves,
        levelling: Levelling,
        vantage: Vantage,
        *,
        seed: int | None,
        on_page: bool,
        run_guest: Runner,
        on_frame: Callable[[Frame], None],
        on_move: Callable[[MoveMade], None],
    ) -> None:
        self.lock = RLock()  # messages can arrive on another thread than a cell's
        self.busy = False
        self.arrangement = arrangement
        self.turns: Turns | None = None
        self.memory = memory
        self.screen = Screen(roster, memory, vantage, on_page=on_page)
        self.vantage = vantage
        self.computers = Computers(roster, levelling.bot, self._wake, run_guest)
        self._settled = Condition(self.lock)
        self._closed = False
        self._levelling = levelling
        self._seed = seed
        self._on_frame = on_frame
        self._on_move = on_move
        self._deals = 0
        self._hosted: Game | None = None
        self._unsaved = False
        self._unshown = False
        self._unannounced: list[MoveMade] = []

    @property
    def playing(self) -> Turns | None:
        """The what-if while there is one, and otherwise the real game."""
        return self.vantage.what_if.turns if self.vantage.what_if else self.turns

    @contextmanager
    def changing(self) -> Iterator[None]:
        with self._playing_on():
            yield
            self._host_current_round()
            self._unsaved = self._unshown = True

    # Starting a game

    def deal(self, *, watch: bool = False) -> None:
        with self.changing():
            rules, chairs = self.arrangement.rules, self.arrangement.chairs
            if watch:
                chairs, self.vantage.inspector = self.arrangement.computers_only, True
            else:
                self._stop_watching()
            players = len(taken(chairs))
            # A match passes the deal round by itself.
            rotates = self.arrangement.take_turns and rules.target is None
            first = self._deals % players if rotates else None
            self.sit_at(Match(rules, players, self._seed_of_deal(), first), chairs)
            self._deals += 1
            if not self.memory.awaits_token:  # a page's cell deals at every reload
                self.memory.note_play()

    def sit_at(self, match: Match, chairs: Chairs) -> Turns:
        self._clear()
        self.turns = turns = Turns(match, chairs, self.computers, self._seed_of_deal())
        self._host_current_round()
        return turns

    def leave(self) -> None:
        self._stop_watching()
        self._clear()

    def _stop_watching(self) -> None:
        """The inspector that watching opened would stop the person's own next game counting."""
        if self.turns and self.turns.watched and "person" in self.arrangement.chairs:
            self.vantage.inspector = False

    def _clear(self) -> None:
        if self.turns:
            self.turns.stop_asking()
        self.turns = None
        self.vantage.reset()

    def _seed_of_deal(self) -> int | None:
        if self._seed is None or self._deals == 0:
            return self._seed
        return chance.stream(self._seed, "next game", self._deals).getrandbits(128)

    # Keeping in step with the save, which another table may share

    def open(self, given: Match | None = None) -> None:
        """Show the table for the first time, or for the first time since its owner is known."""
        with self._playing_on():
            if given:
                if isinstance(host := given.game.host, Sitting):
                    host._pass_on_save(given, self.memory)
                self.sit_at(given, self.arrangement.chairs).given = True
            if self.turns and self.turns.watched and given:
                self.vantage.seek(self.turns, 0, 0)
            elif self.turns is None and "person" not in self.arrangement.chairs:
                self.deal()
            self._unsaved, self._unshown = self.turns is not None, True
            if saved := self.memory.newer():
                self.restore(saved)
            else:
                self.memory.read_other_games()

    def _pass_on_save(self, match: Match, memory: Saves) -> None:
        """Move a given match's save to its next table, or each run of a cell would add one."""
        with self.lock:
            if self.turns and self.turns.given and self.turns.match.rounds == match.rounds:
                memory.take_row_of(self.memory)

    def catch_up(self) -> None:
        """Take over whatever another table on the same save has done."""
        with self._playing_on():
            self._give_way_to(self.memory.newer())

    def _give_way_to(self, snapshot: Snapshot | None) -> None:
        if snapshot and not snapshot.unrated:  # an aid left on here would spoil the other's game
            self.vantage.inspector = self.vantage.hints = False
        self.restore(snapshot)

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
        self._clear()
        self.arrangement, self._deals = snapshot.arrangement, snapshot.deals
        if snapshot.match:
            turns = self.sit_at(snapshot.match, snapshot.seated)
            turns.unrated, turns.given = snapshot.unrated, snapshot.given
        self._host_current_round()
        self._unsaved, self._unshown, self._unannounced = False, True, []

    def _save(self) -> None:
        self._unsaved = False
        snapshot = Snapshot(self.arrangement, self._deals, self.arrangement.chairs, None)
        if turns := self.turns:
            snapshot = snapshot._replace(
                seated=turns.chairs, match=turns.match, unrated=turns.unrated, given=turns.given
            )
        self._give_way_to(self.memory.save(snapshot))

    # Hosting the game, so as to follow it whether a tap, a bot or a cell moves

    @contextmanager
    def around_move(self) -> Iterator[None]:
        with self.awaiting_computers(), self.changing():
            game, turns = self._hosted, self.turns
            if game is None or turns is None:  # it left the table while this thread waited
                yield
                return
            seat, moves_before = game.turn, len(game.moves)
            yield
            if len(game.moves) > moves_before:
                if not turns.moving:
                    turns.unrated = True
                    turns.stop_asking()
                if turns.seats[seat].person and (turns.moving or not self.memory.awaits_token):
                    self.memory.note_play()
                number = len(game.moves)
                decided = turns.decisions.get((len(turns.match.rounds) - 1, number))
                self._unannounced.append(decided or MoveMade(seat, game.moves[-1], number))
                if outcome := turns.outcome:
                    self.memory.count(outcome)

    def give_up_game(self) -> None:
        """Another table has sat down at this game, so go on with a copy, which no longer counts."""
        with self._playing_on():
            if turns := self.turns:
                turns.stop_asking()
                turns.unrated |= not turns.match.game.over
                turns.match = turns.match.copy()
                self._host_current_round()
                self._unsaved = self._unshown = True

    def close(self) -> None:
        """Stop following the game, and stop answering its moves."""
        with self.lock:
            self._closed = True
            self.vantage.go_back()
            if self.turns:
                self.turns.stop_asking()
            self._release_game()
            self._settled.notify_all()

    def _release_game(self) -> None:
        if self._hosted:
            self._hosted.host = None
        self._hosted = None

    def _host_current_round(self) -> None:
        turns = self.turns
        if turns and turns.match.game is self._hosted:
            return
        self._release_game()
        self.vantage.reset()
        if turns:
            self._hosted = game = turns.match.game
            if game.host:
                game.host.give_up_game()
            game.host = self
            turns.cover()

    # Letting play go on

    @contextmanager
    def awaiting_computers(self, seconds: float | None = None) -> Iterator[None]:
        """For Python code, which expects the answers to its move. The lock is free meanwhile."""
        with self.lock:
            yield
            if not self.busy:
                self._settled.wait_for(
                    lambda: self._closed or not (self.turns and self.turns.thinking), seconds
                )

    def _wake(self) -> None:
        try:
            with self._playing_on():
                pass
        except Exception as error:  # on a thread, it would reach the browser and no log
            report("Long Suit could not make a bot's move", error)

    def _step(self) -> bool:
        games = [] if self._closed else [self.playing, self.turns]
        return any(turns.step() for turns in games if turns)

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
                while self._unshown or self._step():
                    self._publish()
            finally:
                self.busy = False
                self._settled.notify_all()

    def _publish(self) -> None:
        if self.turns and not self.turns.unrated and self.vantage.aids(self.turns):
            self.turns.unrated = self._unsaved = True
        if self._unsaved:
            self._save()
        # After the save, which takes back a last move that lost a race to another tab.
        if self.turns and self._unannounced:
            self._levelling.follow(self.turns)
        moves, self._unannounced, self._unshown = self._unannounced, [], False
        self._on_frame(self.screen.next_frame(self.arrangement, self.turns))
        for made in moves:
            self._on_move(made)
